// The cells of a snapshot, when the program's mesh is a tree. Every rank makes each call, and
// writes or reads its own cells.
#ifndef TEGU_GRID_IO_ADAPTIVE_H
#define TEGU_GRID_IO_ADAPTIVE_H

#include "grid/handles.h"
#include "grid/io/buffered.h"
#include "grid/io/format.h"

// `first_flags` are added to those of the first cell.
void tegu_put_tree(TeguWriter *writer, const scalar *fields, int count, uint32_t first_flags);

// Both take a snapshot that has passed its check, and return false if it cannot be read again.
// The first replaces the mesh with the snapshot's.
bool tegu_grow_tree(TeguSnapshot *snapshot);
// The second takes a field, or a negative handle, for each column.
bool tegu_load_tree(TeguSnapshot *snapshot, const scalar *fields);

#endif
