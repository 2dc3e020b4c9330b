// The remainder of a field: the values that a snapshot's columns lack. Those are its ghosts, with
// the last faces and vertices, and `with_cells` all the rest too. Their order does not depend on
// the device or on the number of ranks.
#ifndef TEGU_GRID_IO_REMAINDER_H
#define TEGU_GRID_IO_REMAINDER_H

#include "grid/handles.h"
#include "grid/io/buffered.h"

// Four numbers that are the same for two meshes only if their remainders are laid out alike.
void tegu_describe_mesh(int32_t description[4]);

int64_t tegu_remainder_length(bool with_cells);
// In the program's precision.
void tegu_write_remainder(TeguWriter *writer, scalar s, bool with_cells);
void tegu_read_remainder(TeguWindow *window, int64_t start, size_t real_size, scalar s,
                         bool with_cells);

#endif
