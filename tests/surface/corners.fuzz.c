// A libFuzzer target. A file is refused with a reason, or gives whole elements, of which the
// nearest is no farther than their corners.
#include "base/report.h"
#include "grid/io/domain.h"
#include "grid/io/io.h"
#include "grid/surface/element.h"
#include "grid/surface/nearest.h"
#include "grid/surface/stl.h"
#include "tests/check.h"

#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// These stand in for base/report.c. A refusal of input_xy comes back here, which frees its array.
static jmp_buf refused;
static void *growing;

void tegu_fatal(const char *format, ...) {
  CHECK(strstr(format, "line") || strstr(format, "cannot read"));
  free(growing);
  longjmp(refused, 1);
}

void tegu_notice(const char *format, ...) {
  (void)format;
}

void *tegu_allocate(size_t count, size_t size) {
  return calloc(count, size);
}

void *tegu_reallocate(void *block, size_t count, size_t size) {
  return growing = realloc(block, count * size);
}

static void check_corners(coord *corners, int size) {
  size_t count = 0;
  double farthest = 0;
  for (; corners[count].x != TEGU_NODATA; count++) {
    CHECK(isfinite(tegu_dot(corners[count], corners[count])));
    farthest = fmax(farthest, sqrt(tegu_dot(corners[count], corners[count])));
  }
  CHECK(count > 0 && count % (size_t)size == 0);
  TeguSurface *surface = tegu_surface_new(corners, size);
  if (surface) {
    const TeguNearest nearest = tegu_surface_nearest(surface, (coord){0, 0, 0}, INFINITY);
    CHECK(nearest.found && fabs(nearest.distance) <= 1.001 * farthest);
  }
  tegu_surface_free(surface);
  free(corners);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *bytes = calloc(size + 1, 1);
  CHECK(bytes);
  memcpy(bytes, data, size);
  TeguProblem problem = {""};
  coord *triangles = tegu_parse_stl(bytes, size, &problem);
  if (triangles)
    check_corners(triangles, 3);
  else
    CHECK(problem.text[0] != '\0');

  FILE *stream = fmemopen(bytes, size, "r");
  growing = NULL;
  if (setjmp(refused) == 0)
    check_corners(tegu_input_xy(stream), 2);
  fclose(stream);
  free(bytes);
  return 0;
}
