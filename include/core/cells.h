/**
The outline of each cell, for gnuplot. With a `size`, only the cells whose centres are that near to
`c` along every direction. Each rank writes its own cells. */

#include "grid/io/io.h"

static inline void output_cells (FILE * fp = stdout, coord c = {0}, double size = 0.)
{
  tegu_output_cells (fp, c, size);
}
