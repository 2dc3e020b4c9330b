// The outlines of this rank's cells, as lines for gnuplot.
#include "grid/io/domain.h"
#include "grid/io/failure.h"
#include "grid/io/io.h"
#include "grid/io/leaves.h"
#include "grid/program.h"

#include <math.h>

typedef struct {
  double centre[3], reach;
  FILE *stream;
} Window;

// Each corner is three signs, for x, y and z, and a blank ends a line.
static const char *const OUTLINES[3] = {
    "-..+.. ", "--.-+.++.+-.--. ", "----+-++-+----- -----+ -+--++ --+-++++++-+--+ +--+-+ ++-+++ "};

static void write_outline(FILE *stream, const double centre[3], double half) {
  const int dimensions = tegu_program.dimensions;
  for (const char *sign = OUTLINES[dimensions - 1]; *sign; sign += *sign == ' ' ? 1 : 3) {
    for (int axis = 0; axis < dimensions && *sign != ' '; axis++)
      fprintf(stream, axis ? " %g" : "%g", centre[axis] + (sign[axis] == '+' ? half : -half));
    fputs(dimensions == 1 && *sign != ' ' ? " 0\n" : "\n", stream);
  }
}

static void write_leaf(const TeguLeaf *leaf, void *data) {
  const Window *window = data;
  bool shown = !ferror(window->stream);
  for (int axis = 0; axis < 3 && axis < tegu_program.dimensions && window->reach > 0; axis++)
    shown = shown && fabs(leaf->centre[axis] - window->centre[axis]) <= window->reach;
  if (shown)
    write_outline(window->stream, leaf->centre, leaf->width / 2);
}

static void write_cells(FILE *stream, const void *data) {
  Window window = *(const Window *)data;
  window.stream = stream;
  tegu_each_leaf(write_leaf, &window);
}

void tegu_output_cells(FILE *stream, coord centre, double reach) {
  tegu_require_grid("output_cells");
  const Window window = {{centre.x, centre.y, centre.z}, reach, NULL};
  tegu_write_output("output_cells", NULL, stream, write_cells, &window);
}
