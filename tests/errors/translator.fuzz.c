// The translator under libFuzzer. Each input follows a core that is as small as it can be, and its
// length chooses the options.
#include "ast/translate.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char CORE[] =
    "typedef struct { int i; } scalar; typedef struct { scalar %s; } vector;"
    "typedef struct { vector %s; } tensor; typedef struct { double x, y, z; } coord;"
    "typedef struct { int i, j, k, level, l; } Point; typedef int bid; typedef struct F FILE;"
    "enum { right, left, top, bottom, front, back, TEGU_MAX_FIELDS = 64,"
    "  TEGU_MAX_CONSTANTS = 64, TEGU_MAX_HANDLES = 128, NULL = 0, HUGE };"
    "struct { char *name; int block; coord d; void *boundary[6], *boundary_homogeneous[6]; }"
    "  tegu_fields[128];"
    "typedef struct { char *name, *file; int line, last, first;"
    "  void *action, *specs[3], *steps, *times; } TeguEvent;"
    "scalar tegu_constant(int, double), *all; FILE *stderr; int nl, _layer, N, nboundary;"
    "double dt; void tegu_assertion_failed(char *, int, char *);"
    "macro POINT_VARIABLES() { double Delta = 1, Delta_x, Delta_y, Delta_z, x = ig, y, z;"
    "  int level; coord child; }"
    "double dirichlet(double v, Point point = point, scalar s = _s) { return 2*v - s[]; }"
    "macro double dirichlet_homogeneous(double v, scalar s = _s) { return -s[]; }\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const axes[] = {"x", "x, y", "x, y, z"};
  TranslateOptions options = {.dimension = 1 + (int)(size % 3),
                              .multigrid = size % 5 != 0,
                              .layers = size % 2 == 0,
                              .device = size % 7 != 0,
                              .openmp = true,
                              .mpi = size % 11 == 0,
                              .whole_program = size % 13 != 0,
                              .check = size % 4 == 0};
  size_t room = sizeof CORE + 32;
  char *source = malloc(room + size);
  size_t length = snprintf(source, room, CORE, axes[size % 3], axes[size % 3]);
  memcpy(source + length, data, size);
  source = realloc(source, length + size); // NOLINT: so that a read past the end is caught
  Translation result = translate(source, length + size, &options);
  // A refusal has its reason, and the core alone is never refused.
  if (!result.code && (size == 0 || !strstr(result.messages, ": error: ")))
    abort();
  translation_free(&result);
  free(source);
  return 0;
}
