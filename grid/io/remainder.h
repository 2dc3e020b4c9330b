// The remainder of a field: the values that a snapshot's columns lack. Those are its ghosts and
// halos, with the last faces and vertices, and `with_cells` all the rest too. Their order does not
// depend on the device or on the number of ranks.
#ifndef TEGU_GRID_IO_REMAINDER_H
#define TEGU_GRID_IO_REMAINDER_H

#include "grid/handles.h"
#include "grid/io/buffered.h"
#include "grid/io/sequence.h"

typedef struct {
  int32_t mesh[4];       // the same for two meshes only if their remainders are laid out alike
  int64_t length[2];     // without the cells, and with them
  int freshness;         // the TEGU_FRESH_ bits that a field's columns and remainder can vouch for
  TeguSequence parts[2]; // on a tree: the halos and ghosts, and the cells
} TeguRemainder;

// It lasts until the mesh changes.
TeguRemainder tegu_remainder(void);
void tegu_remainder_free(TeguRemainder *remainder);

// In the program's precision.
void tegu_write_remainder(TeguWriter *writer, const TeguRemainder *remainder, scalar s,
                          bool with_cells);
void tegu_read_remainder(TeguWindow *window, const TeguRemainder *remainder, int64_t start,
                         size_t real_size, scalar s, bool with_cells);

#endif
