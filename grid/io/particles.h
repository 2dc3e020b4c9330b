// Particles in the appendix of a snapshot: a record for each set, under its name.
//
// The contents are a double, the time of the positions; two int64, the particles that there are and
// those that have been lost; and two int32, the dimension and the program's values for each
// particle. A row of doubles for each particle follows, in the order of grid/particles.h.
#ifndef TEGU_GRID_IO_PARTICLES_H
#define TEGU_GRID_IO_PARTICLES_H

#include "grid/io/appendix.h"

void tegu_write_particles(TeguWriter *writer);
// Each rank takes a share of them. Sets that the snapshot lacks stay as they are. A failure shows
// in the file's `error`.
void tegu_load_particles(const TeguAppendix *appendix);

#endif
