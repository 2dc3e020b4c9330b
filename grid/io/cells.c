// The outlines of this rank's cells, as lines for gnuplot.
#include "grid/io/domain.h"
#include "grid/io/failure.h"
#include "grid/io/io.h"
#include "grid/program.h"

#include <math.h>

typedef struct {
  double centre[3], reach;
} Window;

// Each corner is three signs, for x, y and z, and a blank ends a line.
static const char *const OUTLINES[3] = {
    "-..+.. ", "--.-+.++.+-.--. ", "----+-++-+----- -----+ -+--++ --+-++++++-+--+ +--+-+ ++-+++ "};

static void write_outline(FILE *stream, const double centre[3]) {
  const int dimensions = tegu_program.dimensions;
  const double half = tegu_cell_width() / 2;
  for (const char *sign = OUTLINES[dimensions - 1]; *sign; sign += *sign == ' ' ? 1 : 3) {
    for (int axis = 0; axis < dimensions && *sign != ' '; axis++)
      fprintf(stream, axis ? " %g" : "%g", centre[axis] + (sign[axis] == '+' ? half : -half));
    fputs(dimensions == 1 && *sign != ' ' ? " 0\n" : "\n", stream);
  }
}

static void write_cells(FILE *stream, const void *data) {
  const Window *window = data;
  const TeguBox *box = &tegu_leaves()->own;
  for (int i = box->low[0]; i < box->high[0] && !ferror(stream); i++)
    for (int j = box->low[1]; j < box->high[1]; j++)
      for (int k = box->low[2]; k < box->high[2]; k++) {
        const double centre[3] = {tegu_centre(0, i), tegu_centre(1, j), tegu_centre(2, k)};
        bool shown = true;
        for (int axis = 0; axis < 3 && axis < tegu_program.dimensions && window->reach > 0; axis++)
          shown = shown && fabs(centre[axis] - window->centre[axis]) <= window->reach;
        if (shown)
          write_outline(stream, centre);
      }
}

void tegu_output_cells(FILE *stream, coord centre, double reach) {
  tegu_require_grid("output_cells");
  const Window window = {{centre.x, centre.y, centre.z}, reach};
  tegu_write_output("output_cells", NULL, stream, write_cells, &window);
}
