// Triangles from STL files, as an array on the heap: three corners for each, and then a corner
// whose x is `nodata`.
#ifndef TEGU_GRID_SURFACE_STL_H
#define TEGU_GRID_SURFACE_STL_H

#include "grid/handles.h"

#include <stddef.h>
#include <stdio.h>

// Reads to the end of the stream, and leaves it open. Fatal for a bad file.
coord *tegu_read_stl(FILE *stream);

// The same for `size` bytes, which a zero byte must follow. It gives NULL for a bad file, and says
// where and why in `problem`.
typedef struct {
  char text[160];
} TeguProblem;
coord *tegu_parse_stl(const char *bytes, size_t size, TeguProblem *problem);

#endif
