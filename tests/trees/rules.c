/**
# The rules of trees, against values that are known */

// grids: quadtree
// fallbacks: any

#include "utils.h"

scalar s[], w[];
face vector flow[];
vertex scalar corner[];
bid wall;

static void loops_on_a_periodic_box (void)
{
  periodic (right);
  init_grid (4);
  int faces = 0, vertices = 0;
  foreach_face (x, reduction(+:faces))
    faces++;
  foreach_vertex (reduction(+:vertices))
    vertices++;
  fprintf (stderr, "periodic in x: %d x-faces, %d vertices\n", faces, vertices);
  free_grid();
  Period.x = false;
}

// Interpolation is exact for a linear field, so every halo must hold it.
static void halos_of_a_linear_field (void)
{
  s[left] = dirichlet (x + 2.*y), s[right] = dirichlet (x + 2.*y);
  s[bottom] = dirichlet (x + 2.*y), s[top] = dirichlet (x + 2.*y);
  init_grid (4);
  refine (level < 6 && sq (x - 0.3) + sq (y - 0.1) < sq (Delta));
  foreach()
    s[] = x + 2.*y;
  foreach_vertex()
    corner[] = x - y;
  double error = 0., length = 0.;
  foreach (reduction(max:error)) {
    foreach_neighbor (1)
      error = max (error, fabs (s[] - x - 2.*y));
    error = max (error, fabs (corner[1,1] - x + y));
  }
  foreach_face (x, reduction(+:length))
    length += x == 0.5 ? Delta : 0.;
  fprintf (stderr, "linear field: depth %d, error %g, faces on x = 1/2 measure %g\n", depth(), error,
           length);
}

static void faces_stay_solenoidal (void)
{
  init_grid (8);
  flow.x.refine = refine_face_solenoidal;
  foreach_vertex()
    corner[] = sin (3.*x)*cos (5.*y);
  foreach_face (x)
    flow.x[] = (corner[0,1] - corner[])/Delta;
  foreach_face (y)
    flow.y[] = (corner[] - corner[1])/Delta;
  refine (level < 5 && fabs (x - y) < 0.1);
  double divergence = 0.;
  foreach (reduction(max:divergence))
    divergence = max (divergence, fabs (flow.x[1] - flow.x[] + flow.y[0,1] - flow.y[]));
  fprintf (stderr, "divergence after refinement is round-off: %d\n", divergence < 1e-13);
}

static void a_masked_corner (void)
{
  init_grid (8);
  mask (x > 0.5 && y > 0.75 ? wall : none);
  s[wall] = dirichlet (3.);
  foreach()
    s[] = 1.;
  boundary ({s});
  double length = 0., ghosts = 0.;
  foreach_boundary (wall, reduction(+:length))
    length += Delta;
  foreach (reduction(+:ghosts))
    ghosts += is_boundary (neighbor(0,1)) && bid (neighbor(0,1)) == wall ? s[0,1] : 0.;
  fprintf (stderr, "mask: %ld leaves, wall of %g, ghosts above add up to %g, probe is nodata: %d\n",
           grid->tn, length, ghosts, interpolate (s, 0.9, 0.9) == nodata);
}

static void a_deep_tree (void)
{
  init_grid (2);
  refine (level < 24 && fabs (x - 0.3) < Delta/2. && fabs (y - 0.7) < Delta/2.);
  foreach()
    w[] = level;
  fprintf (stderr, "deep: depth %d, level %g at the point, area %g\n", depth(),
           interpolate (w, 0.3, 0.7, linear = false), statsf (w).volume);
  unrefine (level >= 2);
  fprintf (stderr, "unrefined: depth %d\n", depth());
}

// A callback that needs the heap runs on the host.
static void copy_through_heap (Point point, scalar f)
{
  double * copy = malloc (sizeof (double));
  *copy = f[];
  foreach_child()
    f[] = *copy + 1.;
  free (copy);
}

static void a_callback_on_the_host (void)
{
  init_grid (1);
  w.refine = copy_through_heap;
  foreach()
    w[] = 4.;
  refine (level < 2);
  fprintf (stderr, "callback: %ld leaves, mean %g\n", grid->tn, statsf (w).sum);
}

int main()
{
  loops_on_a_periodic_box();
  halos_of_a_linear_field();
  faces_stay_solenoidal();
  a_masked_corner();
  a_deep_tree();
  a_callback_on_the_host();
}
