/**
# The domain and its cells */

Grid * grid = NULL;
double X0 = 0., Y0 = 0., Z0 = 0., L0 = 1.;
int N = dimension == 3 ? 16 : 64;
struct { int x, y, z; } Period;
ivec Dimensions = avector (1, 1, 1);

static inline void origin (double x = 0., double y = 0., double z = 0.)
{
  X0 = x, Y0 = y, Z0 = z;
}

static inline void size (double length)
{
  L0 = length;
}

/**
Level 0 of the next grid has this many cubic cells per direction. Without arguments it only returns
the present counts. */

static inline ivec dimensions (int nx = 0, int ny = 0, int nz = 0)
{
  if (nx || ny || nz) {
    ivec counts = avector (max (nx, 1), max (ny, 1), max (nz, 1));
    Dimensions = counts;
  }
  return Dimensions;
}

static inline void init_grid (int n)
{
  tegu_init_grid (n);
}

static inline void free_grid (void)
{
  tegu_free_grid();
}

#define depth() (+ tegu_grid.depth)

#if TEGU_TREE
# include "include/core/tree/cells.h"
#else
# define is_leaf(cell) (point.level == depth())
# define is_coarse() (point.level < depth())
# define is_active(cell) (true)
# define is_local(cell) (true)
# define is_vertex(cell) (true)
# define tegu_each_level(l, first, last, step) \
  for (int l = first; ((last) - l)*(step) >= 0; l += step)

macro bool is_boundary (Point cell) { return !tegu_is_inside (cell, 0); }
#endif

/**
## Variables that come with a point

`_ig`, `_jg` and `_kg` are -1 where the position is on the cell's low side, and 1 on its high side.
Headers for other coordinate systems extend `VARIABLES`. */

macro VARIABLES (Point point = point, int _ig = ig, int _jg = jg, int _kg = kg)
{
  double Delta = L0*(1./point.n.x);
  double Delta_x = Delta;
  double x = (point.i - GHOSTS + (_ig + 1)/2.)*Delta + X0;
#if dimension > 1
  double Delta_y = Delta;
  double y = (point.j - GHOSTS + (_jg + 1)/2.)*Delta + Y0;
#else
  double y = 0.;
#endif
#if dimension > 2
  double Delta_z = Delta;
  double z = (point.k - GHOSTS + (_kg + 1)/2.)*Delta + Z0;
#else
  double z = 0.;
#endif
}

macro POINT_VARIABLES (Point point = point)
{
  VARIABLES();
#if MULTIGRID
  int level = point.level;
  ivec child = avector (2*(point.i & 1) - 1, 2*(point.j & 1) - 1, 2*(point.k & 1) - 1);
  Point parent = tegu_parent_of (point);
#endif
#ifdef TEGU_UNIFORM // on trees, writers of VTK files number the vertices by the loop's counter
  int _k = ((point.i - GHOSTS)*(point.n.y - jg) + (dimension > 1 ? point.j - GHOSTS : 0))*
    (point.n.z - kg) + (dimension > 2 ? point.k - GHOSTS : 0);
#endif
}

/**
## Edges

In three dimensions the statement is written for the edges along `x`, which start at a vertex. */

#if dimension == 2
# define foreach_edge(...) foreach_face (y, x, ##__VA_ARGS__)
#elif dimension == 3 && TEGU_TREE
macro foreach_edge (char flags = 0, Reduce reductions = None)
{
  foreach_vertex (flags, reductions)
    foreach_dimension()
      if (is_vertex (neighbor(1)))
        {...}
}
#elif dimension == 3
macro foreach_edge (char flags = 0, Reduce reductions = None)
{
  foreach_vertex (flags, reductions) {
    ivec tegu_corner = {point.i - GHOSTS, point.j - GHOSTS, point.k - GHOSTS};
    foreach_dimension()
      if (tegu_corner.x < point.n.x)
        {...}
  }
}
#endif

/**
## Walks over all levels

These run on the host, depth first. In `foreach_cell()` a parent comes before its children, which
`continue` skips. In `foreach_cell_post()` it comes after them, and they are visited only where the
condition holds. */

macro foreach_cell()
{
  for (TeguWalk tegu_walk = {0}; tegu_walk_next (&tegu_walk);)
    if (!tegu_walk.rising) {
      Point point = tegu_walk.point;
      {...}
      tegu_walk.descend = true;
    }
}

macro foreach_cell_post (bool condition)
{
  for (TeguWalk tegu_walk = {0}; tegu_walk_next (&tegu_walk);) {
    Point point = tegu_walk.point;
    if (tegu_walk.rising)
      {...}
    else
      tegu_walk.descend = condition;
  }
}

macro tegu_walk_leaves()
{
  foreach_cell()
    if (is_leaf (cell)) {
      if (is_local (cell))
        {...}
      continue;
    }
}

macro foreach_leaf()
{
  tegu_walk_leaves()
    {...}
}
