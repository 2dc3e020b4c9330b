/**
# A red-black sweep for a `relax` function

Runs its statement at the cells of level `l`, and at coarser leaves, one colour after the other. A
statement that reads only across faces then gives the same result in any order. This name is not
part of the public interface. */

#include "poisson.h"

macro tegu_foreach_red_black (scalar * unknowns, int l)
{
  for (int tegu_colour = 0; tegu_colour < 2; tegu_colour++) {
    // Beyond a periodic side lie cells of the first colour, which have just changed.
    if (tegu_colour == 1 && tegu_has_periodic_ghosts())
      boundary_level (unknowns, l);
    foreach_level_or_leaf (l)
      if (tegu_parity() == tegu_colour)
        {...}
  }
}
