/**
# Random programs on random, changing meshes

Usage: `random FIRST LAST`. A seed chooses the sides, their conditions, a mask, and a sequence of
loops and changes of the mesh, each on fields chosen at random. Values are small dyadic numbers, so
every grid, on any number of ranks, must print the same bytes.
The rules of the tree are checked after each change. */

#include "utils.h"

#if _MPI // ranks cut only the finer levels
enum { FINEST = dimension == 1 ? 9 : dimension == 2 ? 7 : 5, PHRASES = 24 };
#else
enum { FINEST = dimension == 1 ? 7 : dimension == 2 ? 5 : 3, PHRASES = 24 };
#endif

scalar a[], b[], c[], tracer[];
vector u[];
face vector flow[];
vertex scalar corner[];
bid wall;

static unsigned long long state;

static int draw (int count)
{
  state = state*6364136223846793005ULL + 1442695040888963407ULL;
  return (state >> 33) % count;
}

static double small (double value)
{
  return floor (value) - 16.*floor (value/16.);
}

/**
## What must hold */

static void check_tree (double content)
{
  long leaves = 0;
  foreach_cell() {
    int parents = 0, unsupported = 0;
    foreach_neighbor (1) {
      parents += allocated(0) && is_active (cell) && !is_leaf (cell);
      unsupported += !allocated(0) || !(is_active (cell) || is_boundary (cell));
    }
    assert (parents == cell.neighbors);
    assert (!is_refined (cell) || !unsupported);
    leaves += is_leaf (cell) && is_local (cell);
    if (!parents)
      continue;
    foreach_child()
      assert (allocated(0));
  }
  assert (leaves == grid->n);
  mpi_all_reduce (leaves, MPI_LONG, MPI_SUM);
  assert (leaves == grid->tn);
  assert (grid->n <= max (1.1*leaves/npe(), leaves/npe() + 1));
  assert (fabs (statsf (tracer).sum - content) < 1e-12);
}

static unsigned mixed (unsigned digest, double value)
{
  return digest*31 + (unsigned) fmod (fabs (value)*4096. + (value < 0.), 1e9);
}

static unsigned placed (unsigned digest, double x, double y, double z)
{
  digest = (2*digest + 1)*(mixed (mixed (mixed (0, x), y), z)*0x9e3779b1u | 1);
  return digest ^ digest >> 15;
}

static void print_digest (int seed)
{
  unsigned cells = 0, faces = 0, vertices = 0;
  foreach (serial, reduction(+:cells)) {
    unsigned digest = mixed (0, level + tracer[]);
    foreach_neighbor (1)
      digest = mixed (digest, a[] + 2.*b[] + 3.*c[] + 5.*u.x[]);
    cells += placed (digest, x, y, z);
  }
  foreach_face (serial, reduction(+:faces))
    faces += placed (mixed (0, flow.x[]), x, y, z);
  foreach_vertex (serial, reduction(+:vertices))
    vertices += placed (mixed (0, corner[]), x, y, z);
  fprintf (stderr, "%d: %ld leaves, depth %d, %08x %08x %08x\n", seed, (long) grid->tn, depth(),
           cells, faces, vertices);
}

/**
## Loops */

static void stencils (scalar p, scalar q, scalar r, int form)
{
  double sum = 0., most = -1.;
  if (form == 0) {
    foreach()
      p[] = small (q[1] - 2.*q[-1] + r[0,1] + level);
    foreach()
      p[] = small (p[] + 3.*r[]);
  }
  else if (form == 1) {
    foreach_face()
      flow.x[] = small (p[] - q[-1] + 16.*x);
    foreach() {
      r[] = 0.;
      foreach_dimension()
        r[] = small (r[] + flow.x[1] - 3.*flow.x[]);
    }
  }
  else if (form == 2) {
    foreach_vertex()
      corner[] = small (p[-1] + q[0,-1] + 32.*y);
    foreach()
      r[] = small (corner[1] + corner[0,1] + corner[]);
  }
  else if (form == 3) {
    foreach()
      foreach_dimension()
        u.x[] = small (p[1] + p[-1,1]);
    foreach()
      foreach_dimension()
        q[] = small (q[] + u.x[1] - u.x[0,-1]);
  }
  else if (form == 4) { // a device's loop sees the old values of the neighbours that it writes
#if _GPU
    foreach (nowarning)
      p[] = small (p[1] + p[-1] + q[]);
#else
    scalar old[];
    foreach()
      old[] = p[1] + p[-1];
    foreach()
      p[] = small (old[] + q[]);
#endif
  }
  else if (form == 5) {
    foreach (reduction(+:sum) reduction(max:most))
      sum += floor (p[q[] > 7. ? 1 : -1]), most = max (most, r[]);
    foreach()
      q[] = small (q[] + sum + most);
  }
  else if (form == 6) {
    double probe = interpolate (p, draw (64)/64., draw (64)/64., draw (64)/64., false);
    foreach_boundary (dimension > 1 ? 2 : 0, reduction(+:sum))
      sum += floor (q[] + 64.*x);
    foreach()
      r[] = small (r[] + sum + (probe == nodata ? 1. : probe));
  }
  else {
    foreach()
      q[] = small (q[] + flow.x[0,1] + flow.x[1]);
  }
}

static void between_levels (scalar p, scalar q)
{
  restriction ({p, q});
  int l = draw (depth() + 1);
  foreach_level_or_leaf (l)
    p[] = small (q[] + (level > 0 ? coarse(q,0,0,0) : 0.));
  foreach()
    p[] = small (p[] + q[]);
}

/**
## Changes */

#if !_MPI
static void change_by_hand (double x0, double y0)
{
  boundary (all);
  foreach_leaf()
    if (level < FINEST && fabs (x - x0) + fabs (y - y0*(dimension > 1)) < 0.2)
      refine_cell (point, all, 0, NULL);
  mpi_boundary_update (all);
  foreach_cell_post (!is_leaf (cell))
    if (is_refined (cell) && level > 1 && fabs (x - y0) < 0.2)
      coarsen_cell (point, all);
  mpi_boundary_update (all);
}
#endif

static void alter_mesh (scalar p, int form, int seed)
{
  double x0 = draw (16)/16., y0 = draw (16)/16., z0 = draw (16)/16., radius = (1 + draw (5))/16.;
  int finest = FINEST - draw (2), coarsest = 1 + draw (FINEST - 2);
  if (form <= 1) {
    astats counts = adapt_wavelet ({p}, (double[]){1. + draw (10)}, finest, coarsest);
    fprintf (stderr, "%d: %d split, %d merged\n", seed, counts.nf, counts.nc);
  }
  else if (form == 2)
    refine (level < finest && sq (x - x0) + sq (y - y0)*(dimension > 1) +
            sq (z - z0)*(dimension > 2) < sq (radius) + Delta/4.);
  else if (form == 3) {
    boundary (all);
    unrefine (level >= coarsest && fabs (x - x0) < radius);
  }
  else {
#if _MPI // cells change one by one only on a single rank; a write by one rank must reach the others
    Point point = locate (x0, y0, z0);
    if (point.level >= 0)
      p[] = 15., set_dirty_stencil (p);
    adapt_wavelet ({p}, (double[]){4.}, FINEST, coarsest);
#else
    change_by_hand (x0, y0);
#endif
  }
  foreach()
    a[] = small (a[]), b[] = small (b[]), c[] = small (c[]);
}

/**
## One program */

static void set_conditions (int form)
{
  for (scalar s in {a, b, c})
    if (form == 0) {
      s[left] = dirichlet (2.);
      s[right] = neumann (8.*y);
      s[wall] = dirichlet (1.);
    }
    else
      for (int side = 0; side < nboundary; side++)
        s.boundary[side] = symmetry;
}

static void run_seed (int seed)
{
  state = seed;
  draw (1);
  int form = draw (4);
  free_grid();
  Period.x = Period.y = Period.z = false;
#if _MPI
  dimensions (nx = seed % 3 ? 1 : 2);
#endif
  set_conditions (form);
  if (form >= 2)
    periodic (right);
#if dimension > 1
  if (form == 3)
    periodic (top);
#endif
  init_grid (1 << draw (4));
  double edge = (1 + draw (3))/8.;
  if (dimension > 1 && form < 2 && draw (2))
    mask (x < edge && y > 1. - 2.*edge ? wall : none);
  foreach()
    a[] = small (37.*x + 11.*y), b[] = small (53.*x*y + seed), c[] = small (29.*z + 7.*x),
      tracer[] = small (64.*x*x + 16.*y);
  const double content = statsf (tracer).sum;
  for (int phrase = 0; phrase < PHRASES; phrase++) {
    scalar * fields = {a, b, c};
    int first = draw (3), step = 1 + draw (2), what = draw (14);
    scalar p = fields[first], q = fields[(first + step) % 3], r = fields[(first + 2*step) % 3];
    if (what < 8)
      stencils (p, q, r, what);
    else if (what == 8)
      between_levels (p, q);
    else {
      alter_mesh (p, what - 9, seed);
      check_tree (content);
    }
    // A wait ends each phrase, so that seeds share their kernels and thousands are cheap.
    fprintf (stderr, "%d: %d gives %g\n", seed, what, statsf (a).max);
  }
  print_digest (seed);
}

int main (int argc, char * argv[])
{
  tracer.refine = refine_linear;
  for (int seed = atoi (argv[1]); seed <= atoi (argv[argc - 1]); seed++)
    run_seed (seed);
}
