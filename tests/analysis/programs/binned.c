// Sums for each droplet, as programs write them, against a loop on the host.
#include "tag.h"

scalar f[], m[];

typedef struct {
  double volume, top;
  coord moment;
  int cells, touches;
} Drop;

static Drop * on_host (int n)
{
  Drop * drops = qcalloc (n, Drop);
  foreach (cpu)
    if (m[] > 0) {
      Drop * drop = &drops[(int) m[] - 1];
      coord p = {x, y, z};
      drop->volume += dv()*f[];
      foreach_dimension()
        drop->moment.x += dv()*f[]*(p.x - 0.5);
      drop->top = max (drop->top, y);
      drop->cells++;
      drop->touches |= x < Delta;
    }
  return drops;
}

static void compare (const char * what, double found, double expected, double tolerance)
{
  if (fabs (found - expected) > tolerance*(fabs (expected) + 1e-5))
    fprintf (stderr, "%s: %.17g, not %.17g\n", what, found, expected), exit (1);
}

static void serial_loop (int n, const Drop * expected)
{
  double v[n];
  coord b[n];
  Drop * drops = qcalloc (n, Drop);
  for (int j = 0; j < n; j++)
    v[j] = b[j].x = b[j].y = b[j].z = 0.;
  foreach (serial)
    if (m[] > 0) {
      int j = m[] - 1;
      v[j] += dv()*f[];
      coord p = {x, y, z};
      foreach_dimension()
        b[j].x += dv()*f[]*(p.x - 0.5);
      if (y > drops[j].top)
        drops[j].top = y;
      drops[j].cells++;
      if (x < Delta)
        drops[j].touches = true;
    }
  for (int j = 0; expected && j < n; j++) {
    compare ("volume", v[j], expected[j].volume, 1e-13);
    foreach_dimension()
      compare ("moment", b[j].x, expected[j].moment.x, 1e-13);
    compare ("top", drops[j].top, expected[j].top, 0.);
    compare ("cells", drops[j].cells, expected[j].cells, 0.);
    compare ("touches", drops[j].touches, expected[j].touches, 0.);
  }
  free (drops);
}

static double reducing_loop (int n, const Drop * expected)
{
  double * v = qcalloc (n, double), * top = qcalloc (n, double), all = 0., weighted = 0.;
  foreach (reduction(+:v[:n]) reduction(max:top[:n]) reduction(+:all))
    if (m[] > 0) {
      int j = m[] - 1;
      v[j] += dv()*f[];
      top[j] = max (top[j], y);
      all += dv()*f[];
    }
  for (int j = 0; j < n; j++) {
    if (expected) {
      compare ("reduced volume", v[j], expected[j].volume, sizeof (real) == 4 ? 1e-6 : 1e-13);
      compare ("reduced top", top[j], expected[j].top, 0.);
    }
    weighted += (j + 1.)*v[j];
  }
  free (v), free (top);
  return weighted/all;
}

static void walk_and_look_up (int n)
{
  double v[n], total = 0., kept = 0.;
  memset (v, 0, sizeof v);
  foreach_leaf()
    if (m[] > 0)
      v[(int) m[] - 1] += dv()*f[];
  mpi_all_reduce_array (v, MPI_DOUBLE, MPI_SUM, n);
  for (int j = 0; j < n; j++)
    total += v[j];
  foreach (reduction(+:kept))
    if (m[] > 0)
      kept += dv()*f[]/v[(int) m[] - 1];
  compare ("drops by their shares", kept, n, 1e-5);
  fprintf (stdout, "volume %.9g\n", total);
}

// With an argument there is no loop on the host, so that what moves can be counted.
int main (int argc, char * argv[])
{
  init_grid (argc > 1 ? atoi (argv[1]) : dimension == 3 ? 32 : 128);
#if TREE
  int coarse = depth();
  refine (level == coarse && x > 0.5 && y > 0.75);
#endif
  double width = (argc > 2 ? atoi (argv[2]) : 8.)/N;
  foreach() {
    f[] = fmod (x, width) < 0.6*width && fmod (y, width) < 0.6*width && fmod (z, width) < 0.6*width ?
      0.25 + x/2. : 0.;
    m[] = f[] > 0.;
  }
  int n = tag (m);
  Drop * expected = argc > 1 ? NULL : on_host (n);
  serial_loop (n, expected);
  fprintf (stdout, "%d drops, mean number %.6g\n", n, reducing_loop (n, expected));
  walk_and_look_up (n);
  free (expected);
}
