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
  int nx, ny, nz, count;
  // 0 outside the regions. Otherwise 1 + the index of an earlier cell of the region, or of
  // itself; then, once numbered, minus the number of the region.
  int * cells;
} TeguRegions;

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

static inline int tegu_region_root (const TeguRegions * r, int cell)
{
  while (r->cells[cell] - 1 != cell) {
    r->cells[cell] = r->cells[r->cells[cell] - 1];
    cell = r->cells[cell] - 1;
  }
  return cell;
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
    int mine = tegu_region_root (r, tegu_region_index (r, i, j, k));
    int theirs = tegu_region_root (r, tegu_region_index (r, a, b, c));
    r->cells[max (mine, theirs)] = min (mine, theirs) + 1;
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
  size_t total = (size_t) nx*ny*nz;
  TeguRegions r = {nx, ny, nz, 0, total < INT_MAX ? (int *) calloc (total, sizeof (int)) : NULL};
  if (!r.cells) {
    fprintf (stderr, "tegu: tag.h: a grid of %zu cells is too large to tag\n", total);
    exit (1);
  }
  return r;
}

// The caller frees `cells`.
static inline TeguRegions tegu_find_regions (scalar marked)
{
  TeguRegions r = tegu_empty_regions();
  foreach (serial)
    if (marked[] != 0.)
      r.cells[tegu_region_cell (&r, point)] = tegu_region_cell (&r, point) + 1;
  int total = r.nx*r.ny*r.nz;
#if _MPI
  MPI_Allreduce (MPI_IN_PLACE, r.cells, total, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
#endif
  for (int cell = 0; cell < total; cell++)
    if (r.cells[cell])
      tegu_join_neighbours (&r, cell/r.nz/r.ny, cell/r.nz % r.ny, cell % r.nz);
  for (int cell = 0; cell < total; cell++)
    if (r.cells[cell])
      r.cells[cell] = r.cells[cell] - 1 == cell ? - ++r.count : r.cells[r.cells[cell] - 1];
  return r;
}

int tag (scalar t)
{
  TeguRegions r = tegu_find_regions (t);
  foreach (serial)
    t[] = - r.cells[tegu_region_cell (&r, point)];
  free (r.cells);
  return r.count;
}

/**
Empties each region of `f > threshold` that has fewer than `minsize`$^d$ cells. With
`bubbles`, fills such regions of the other fluid. */

void remove_droplets (scalar f, int minsize = 3, double threshold = 1e-4, bool bubbles = false)
{
  scalar present[];
  foreach()
    present[] = (bubbles ? 1. - f[] : f[]) > threshold;
  TeguRegions r = tegu_find_regions (present);
  int * sizes = qcalloc (r.count + 1, int);
  for (int cell = 0; cell < r.nx*r.ny*r.nz; cell++)
    sizes[- r.cells[cell]]++;
  double enough = pow (minsize, dimension);
  foreach (serial) {
    int region = - r.cells[tegu_region_cell (&r, point)];
    if (region > 0 && sizes[region] < enough)
      f[] = bubbles;
  }
  free (sizes);
  free (r.cells);
}
