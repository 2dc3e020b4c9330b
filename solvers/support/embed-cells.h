/**
# What the solvers know of a solid

All this follows from `cs` and `fs`. The solvers take the rest from the public names of
[embed.h](../embed.h), so a program may include its own variant of that header in place of Tegu's. */

#include "stencils.h"

// A coefficient that is given on faces, with their metric, as a plain value in the cell.
static inline double tegu_cell_coefficient (Point point, (const) face vector mu)
{
  double weighted = 0., area = SEPS;
  foreach_dimension()
    weighted += mu.x[] + mu.x[1], area += fm.x[] + fm.x[1];
  return weighted/area;
}

/**
What diffuses out of a cell through its facet, over the volume of a whole cell, is `val` plus the
result times `s[]`. */

typedef double (* TeguWallFlux) (Point, scalar, vector, double *);

#if MULTIGRID
/**
The *block* of a cell is the $2^d$ coarse cells that share its outer corner. */

typedef struct {
  int fluid, whole; // cells of the block that are not solid, and that are not even cut
} TeguBlockCensus;

static inline TeguBlockCensus tegu_block_census (Point point)
{
  TeguBlockCensus census = {0, 0};
  for (int corner = 0; corner < 1 << dimension; corner++) {
    double open = coarse(cs, tegu_outwards (corner & 1, corner >> 1 & 1, corner >> 2));
    census.fluid += open != 0., census.whole += open == 1.;
  }
  return census;
}

/**
A multigrid's corrections need less care: they are copied wherever the block holds a solid cell. */

static inline bool tegu_has_coarse_fluid (Point point)
{
  return tegu_block_census (point).fluid == 1 << dimension;
}
#endif
