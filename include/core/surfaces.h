/**
# Curves and surfaces

They are arrays of corners on the heap: two for each segment, or three for each triangle, and then one
whose x is `nodata`. `input_stl()` reads triangles from an STL file, text or binary. `input_xy()` reads
segments, as in [input.h](../input.h). Both leave the
stream open, and stop the program at a bad file. */

#include "grid/io/io.h"
#include "grid/surface/nearest.h"
#include "grid/surface/stl.h"

#define input_xy tegu_input_xy

static inline coord * input_stl (FILE * fp)
{
  return tegu_read_stl (fp);
}

static inline void bounding_box (const coord * p, coord * min, coord * max)
{
  foreach_dimension()
    min->x = HUGE, max->x = - HUGE;
  for (const coord * corner = p; corner->x != nodata; corner++)
    foreach_dimension()
      min->x = fmin (min->x, corner->x), max->x = fmax (max->x, corner->x);
}
