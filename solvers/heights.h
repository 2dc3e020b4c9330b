/**
# Height functions

Along a column of cells that starts in one fluid and ends in the other, the sum
of the volume fractions gives the mean position of the interface, exactly.
`h.x[]` is the distance in cells from the centre of a cell to that position,
along $x$, and likewise in the other directions. It is `nodata` where no
interface is found.

A column reaches four cells each way. Each height of at most 3.5 is then passed
two cells further along its column, so heights go up to 5.5.

A value also says which way the interface faces: `HSHIFT` is added when the
fluid lies on the high side. `height()` and `orientation()` take the two apart.

Reference: Popinet, J. Comput. Phys. 228 (2009). */

#include "support/stencils.h"

#define BGHOSTS 2
#define HSHIFT 20.

/**
Heights left in `c.height` are used by [curvature.h](curvature.h) in place of its
own, which lets them have boundary conditions. */

attribute {
  vector height;
}

static inline int orientation (double H)
{
  return fabs (H) > HSHIFT/2.;
}

static inline double height (double H)
{
  return orientation (H) ? H - copysign (HSHIFT, H) : H;
}

static inline bool tegu_same_interface (double H, double centre)
{
  return H != nodata && orientation (H) == orientation (centre);
}

// Advection leaves round-off behind in full and empty cells, which must not spoil a column.
#if SINGLE_PRECISION
# define TEGU_PURE 1e-6
#else
# define TEGU_PURE 1e-14
#endif

enum { TEGU_EMPTY, TEGU_FULL, TEGU_CUT };

static inline int tegu_cell_phase (double c)
{
  return c <= TEGU_PURE ? TEGU_EMPTY :
    c >= 1. - TEGU_PURE ? TEGU_FULL : TEGU_CUT;
}

typedef struct {
  int end;      // the phase found past the interface, or TEGU_CUT if there is none
  double depth; // how much of the other phase lies before it
} TeguHalfColumn;

static inline TeguHalfColumn tegu_half_column (int start, double c1, double c2, double c3,
                                               double c4)
{
  TeguHalfColumn half = {TEGU_CUT, 0.};
  double cells[4] = {c1, c2, c3, c4}, fluid = 0., rest = 0.;
  int previous = start;
  for (int k = 0; k < 4; k++) {
    int phase = tegu_cell_phase (cells[k]);
    fluid += cells[k], rest += 1. - cells[k];
    if (half.end == TEGU_CUT && phase != TEGU_CUT && phase != previous)
      half.end = phase, half.depth = phase == TEGU_EMPTY ? fluid : rest;
    previous = phase;
  }
  return half;
}

static inline double tegu_joined_columns (double c, TeguHalfColumn down, TeguHalfColumn up)
{
  int start = tegu_cell_phase (c);
  if (start == TEGU_CUT) {
    if (down.end == TEGU_CUT || up.end == TEGU_CUT || down.end == up.end)
      return nodata;
    double outer = up.depth - down.depth;
    return up.end == TEGU_FULL ? outer + (0.5 - c) + HSHIFT : outer + (c - 0.5);
  }
  int other = start == TEGU_FULL ? TEGU_EMPTY : TEGU_FULL;
  if (up.end == other && (down.end != other || up.depth < down.depth))
    return 0.5 + up.depth + (other == TEGU_FULL ? HSHIFT : 0.);
  if (down.end == other)
    return - 0.5 - down.depth + (other == TEGU_EMPTY ? HSHIFT : 0.);
  return nodata;
}

// A stencil reaches two cells, so `below` and `above` are copies of c shifted by two more.
foreach_dimension()
static inline double tegu_column_height_x (Point point, scalar c, scalar below, scalar above)
{
  double sum = below[-2] + below[-1] + c[-2] + c[-1] + c[] + c[1] + c[2] + above[1] + above[2];
  if (sum <= 0. || sum >= 9.)
    return nodata;
  int start = tegu_cell_phase (c[]);
  return tegu_joined_columns (c[], tegu_half_column (start, c[-1], c[-2], below[-1], below[-2]),
                              tegu_half_column (start, c[1], c[2], above[1], above[2]));
}

// Takes the height of the cell `k` further along the column, if that is sure and is nearer.
static inline double tegu_nearer_height (double own, double other, int k)
{
  double seen = height (other);
  return fabs (seen) <= 3.5 && fabs (seen + k) < fabs (height (own)) ? other + k : own;
}

foreach_dimension()
static inline double tegu_spread_height_x (Point point, scalar found)
{
  double nearest = found[];
  for (int k = -2; k <= 2; k++)
    if (k != 0)
      nearest = tegu_nearer_height (nearest, found[k], k);
  return nearest;
}

#if TREE && dimension > 1
# include "support/heights-tree.h"
#else
foreach_dimension()
static void tegu_columns_x (scalar c, vector found)
{
  scalar below[], above[];
  tegu_no_conditions ({below, above});
  below.boundary[left] = c.boundary[left], above.boundary[right] = c.boundary[right];
  if (Period.x)
    below.boundary[right] = c.boundary[right], above.boundary[left] = c.boundary[left];
  foreach()
    below[] = c[-2], above[] = c[2];
  foreach()
    found.x[] = tegu_column_height_x (point, c, below, above);
}

void heights (scalar c, vector h)
{
  vector found[];
  tegu_normal_conditions_only (found);
  foreach_dimension()
    tegu_columns_x (c, found);
  foreach()
    foreach_dimension()
      h.x[] = tegu_spread_height_x (point, found.x);
}
#endif
