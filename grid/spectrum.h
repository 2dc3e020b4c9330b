// The spectrum of samples on a periodic lattice. Every rank makes each call.
#ifndef TEGU_GRID_SPECTRUM_H
#define TEGU_GRID_SPECTRUM_H

#include "grid/items.h"

// A lattice has three axes, of which the last is the fastest. A grid with fewer lacks the first
// ones, and has a size of 1 along them.
typedef struct {
  int sizes[3];
  TeguBox own; // holds all the samples that lie in this rank's cells
  const char *file;
  int line;
} TeguLattice;

// Fatal, at the caller's line, unless the grid is periodic and `count` samples along x fit it. A
// count of 0 is the grid's finest resolution. `own` is the whole lattice.
TeguLattice tegu_lattice(int count, const char *file, int line);
// The shells that hold all of its waves. Shell k holds those whose wave numbers, in units of the
// longest wave along x, round to k.
int tegu_shell_count(const TeguLattice *lattice);
// Adds to each shell half the squared amplitudes of its waves. `samples` has an item for each point
// of `own`, whose first real is zero on all ranks but one.
void tegu_add_shells(const TeguLattice *lattice, TeguItems *samples, double *shells);

#endif
