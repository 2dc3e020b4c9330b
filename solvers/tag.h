/**
# Connected regions

`tag (t)` numbers the regions where `t` is not zero from 1, leaves each cell's number
in `t`, and returns how many there are. Cells that touch by a face, an edge or a
corner are connected, across periodic sides too. Regions are numbered in the
order in which a serial `foreach()` meets them, whatever the device and the number
of ranks.

The regions are found on the host, by a union-find over the whole grid, which
takes four bytes a cell on each rank. In single precision a field holds numbers
up to $2^{24}$ exactly. */

#include <limits.h>

typedef struct {
  int nx, ny, nz, count; // the leaves of a tree make one row
  // 0 outside the regions. Otherwise 1 + the index of an earlier cell of the region, or of
  // itself; then, once numbered, minus the number of the region.
  int * cells;
} TeguRegions;

static inline TeguRegions tegu_new_regions (long nx, int ny, int nz)
{
  size_t total = (size_t) nx*ny*nz;
  TeguRegions r = {nx, ny, nz, 0, total < INT_MAX ? (int *) calloc (total, sizeof (int)) : NULL};
  if (!r.cells) {
    fprintf (stderr, "tegu: tag.h: a grid of %zu cells is too large to tag\n", total);
    exit (1);
  }
  return r;
}

static inline int tegu_region_root (const TeguRegions * r, int at)
{
  while (r->cells[at] - 1 != at) {
    r->cells[at] = r->cells[r->cells[at] - 1];
    at = r->cells[at] - 1;
  }
  return at;
}

static inline void tegu_join_regions (const TeguRegions * r, int one, int other)
{
  int mine = tegu_region_root (r, one), theirs = tegu_region_root (r, other);
  r->cells[max (mine, theirs)] = min (mine, theirs) + 1;
}

static inline void tegu_number_regions (TeguRegions * r)
{
  for (int at = 0; at < r->nx*r->ny*r->nz; at++)
    if (r->cells[at])
      r->cells[at] = r->cells[at] - 1 == at ? - ++r->count : r->cells[r->cells[at] - 1];
}

#if TREE
/**
## On a tree

Each marked leaf first gets its place in a serial loop, and so do its halo cells. Of two leaves that
touch, the finer one then sees the other among its neighbours. */

int tag (scalar t)
{
  if (npe() > 1) {
    fprintf (stderr, "tegu: tag.h: a tree can be tagged on one rank only\n");
    exit (1);
  }
  t.refine = refine_injection;
  set_prolongation (t, refine_injection);
  long marked = 0;
  foreach (serial)
    t[] = t[] != 0. ? ++marked : 0;
  TeguRegions r = tegu_new_regions (marked + 1, 1, 1);
  for (int at = 0; at < marked; at++)
    r.cells[at] = at + 1;
  foreach (serial)
    if (t[] != 0.) {
      int own = t[] - 1;
      foreach_neighbor (1)
        if (!is_boundary (cell) && !is_refined (cell) && t[] != 0.)
          tegu_join_regions (&r, own, t[] - 1);
    }
  tegu_number_regions (&r);
  foreach (serial)
    if (t[] != 0.)
      t[] = - r.cells[(int) t[] - 1];
  free (r.cells);
  return r.count;
}

#else
/**
## On a uniform grid */

static inline int tegu_region_index (const TeguRegions * r, int i, int j, int k)
{
  return (i*r->ny + j)*r->nz + k;
}

static inline int tegu_region_cell (const TeguRegions * r, Point p)
{
#if dimension == 1
  return tegu_region_index (r, p.i - GHOSTS, 0, 0);
#elif dimension == 2
  return tegu_region_index (r, p.i - GHOSTS, p.j - GHOSTS, 0);
#else
  return tegu_region_index (r, p.i - GHOSTS, p.j - GHOSTS, p.k - GHOSTS);
#endif
}

// The index within the domain, or -1 beyond a wall.
static inline int tegu_wrapped_index (int index, int count, bool wraps)
{
  return index >= 0 && index < count ? index : wraps ? (index + count) % count : -1;
}

// Of each pair of opposite neighbours, one is enough: the other one makes the same link.
static inline void tegu_join_neighbours (const TeguRegions * r, int i, int j, int k)
{
  for (int offset = 0; offset < 13; offset++) {
    int di = offset/9 - 1, dj = offset/3 % 3 - 1, dk = offset % 3 - 1;
    if ((dimension < 2 && dj) || (dimension < 3 && dk))
      continue;
    int a = tegu_wrapped_index (i + di, r->nx, Period.x), b = 0, c = 0;
#if dimension > 1
    b = tegu_wrapped_index (j + dj, r->ny, Period.y);
#endif
#if dimension > 2
    c = tegu_wrapped_index (k + dk, r->nz, Period.z);
#endif
    if (a < 0 || b < 0 || c < 0 || !r->cells[tegu_region_index (r, a, b, c)])
      continue;
    tegu_join_regions (r, tegu_region_index (r, i, j, k), tegu_region_index (r, a, b, c));
  }
}

static inline TeguRegions tegu_empty_regions (void)
{
  int nx = 1, ny = 1, nz = 1;
  foreach (reduction(max:nx) reduction(max:ny) reduction(max:nz)) {
    nx = point.n.x;
#if dimension > 1
    ny = point.n.y;
#endif
#if dimension > 2
    nz = point.n.z;
#endif
  }
  return tegu_new_regions (nx, ny, nz);
}

int tag (scalar t)
{
  TeguRegions r = tegu_empty_regions();
  foreach (serial)
    if (t[] != 0.)
      r.cells[tegu_region_cell (&r, point)] = tegu_region_cell (&r, point) + 1;
  int total = r.nx*r.ny*r.nz;
#if _MPI
  MPI_Allreduce (MPI_IN_PLACE, r.cells, total, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
#endif
  for (int at = 0; at < total; at++)
    if (r.cells[at])
      tegu_join_neighbours (&r, at/r.nz/r.ny, at/r.nz % r.ny, at % r.nz);
  tegu_number_regions (&r);
  foreach (serial)
    t[] = - r.cells[tegu_region_cell (&r, point)];
  free (r.cells);
  return r.count;
}
#endif

/**
## Small regions */

static inline int tegu_larger_first (const void * one, const void * other)
{
  return *(const int *) other - *(const int *) one;
}

// The size of the region that comes at `place`, from 1, in the order of decreasing size.
static inline int tegu_size_at_place (const int * sizes, int count, int place)
{
  if (place >= count)
    return 0;
  int * sorted = (int *) memcpy (qmalloc (count, int), sizes, count*sizeof (int));
  qsort (sorted, count, sizeof (int), tegu_larger_first);
  int found = sorted[place - 1];
  free (sorted);
  return found;
}

/**
Empties each region of `f > threshold` that has fewer than `minsize`$^d$ cells. A `minsize` of $-n$
keeps the $n$ largest instead. With `bubbles`, it fills such regions of the other fluid. */

void remove_droplets (scalar f, int minsize = 3, double threshold = 1e-4, bool bubbles = false)
{
  scalar region[];
  foreach()
    region[] = (bubbles ? 1. - f[] : f[]) > threshold;
  int count = tag (region), * sizes = qcalloc (count + 1, int);
  foreach (serial)
    sizes[(int) region[]]++;
#if _MPI
  MPI_Allreduce (MPI_IN_PLACE, sizes, count + 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
#endif
  double enough = minsize < 0 ? tegu_size_at_place (sizes + 1, count, - minsize) :
    pow (minsize, dimension);
  foreach (serial)
    if (region[] > 0. && sizes[(int) region[]] < enough)
      f[] = bubbles;
  free (sizes);
}
