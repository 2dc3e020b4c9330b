/**
# Programs written for adaptive trees

With `qcc -uniform=LEVEL` the grid is that level everywhere, so there is never a cell to refine or
to coarsen. */

#ifdef TEGU_UNIFORM

typedef struct {
  int nc, nf; // cells coarsened and refined
} astats;

static inline void tegu_require_level (const char * caller, int level)
{
  if (level > TEGU_UNIFORM)
    tegu_fatal ("%s() asks for level %d, but the grid is uniform at level %d: "
                "compile with -uniform=%d", caller, level, TEGU_UNIFORM, level);
}

static inline astats adapt_wavelet (scalar * slist, double * max, int maxlevel, int minlevel = 1,
                                    scalar * list = all)
{
  NOT_UNUSED (slist), NOT_UNUSED (max), NOT_UNUSED (minlevel), NOT_UNUSED (list);
  tegu_require_level ("adapt_wavelet", maxlevel);
  astats unchanged = {0, 0};
  return unchanged;
}

/**
The condition is still compiled, so that the variables in it count as used. */

macro refine (bool condition)
{
  if (false) {
    Point point = tegu_finest;
    NOT_UNUSED (condition);
  }
}

macro unrefine (bool condition)
{
  refine (condition);
}

/**
What programs assign to the attribute `refine` of face fields, where it is never called. */

#define refine_face no_restriction
#define refine_face_solenoidal no_restriction

#include "include/core/stand-ins.h"

#define is_refined(cell) (point.level < depth())
#define is_prolongation(cell) (false)
#define is_border(cell) (false)
#define tree_is_full() (true)

#include "include/core/caches.h"

/**
## A program's own variant of `adapt_wavelet()`

It marks cells in `cell.flags`, and then calls these. */

enum {
  active = TEGU_CELL_ACTIVE, leaf = TEGU_CELL_LEAF, border = TEGU_CELL_BORDER,
  user = TEGU_CELL_USER_BIT
};

struct {
  Cache refined, coarsened; // they stay empty
} tree[1];

static inline Point aparent (int i = 0, int j = 0, int k = 0, Point point = point)
{
  return tegu_parent_point (point, i, j, k);
}

static inline int refine_cell (Point point, scalar * list, int flag, Cache * refined)
{
  NOT_UNUSED (list), NOT_UNUSED (flag), NOT_UNUSED (refined);
  tegu_require_level ("refine_cell", point.level + 1);
  return 0;
}

static inline bool coarsen_cell (Point point, scalar * list)
{
  NOT_UNUSED (point), NOT_UNUSED (list);
  return false;
}

#define mpi_boundary_refine(list) NOT_UNUSED (list)
#define mpi_boundary_coarsen(level, flag) (NOT_UNUSED (level), NOT_UNUSED (flag))
#define mpi_boundary_update(list) NOT_UNUSED (list)

#endif
