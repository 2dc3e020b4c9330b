// Each scene makes the planner take one decision. The fields are hashed at the end, ghosts included,
// and hold small integers, so that every schedule must print the same on every device.
scalar a[], b[];

static int small (double value)
{
  return (int) value & 63;
}

static void neighbours (void)
{
  foreach()
    b[] = small (a[1] + 2*a[0,-1]);
  foreach()
    a[] = small (a[] + b[-1] + 3*b[1,1]);
}

static void temporaries (void)
{
  face vector flux[];
  foreach_face()
    flux.x[] = small (a[] + 2*a[-1]);
  foreach()
    a[] = small (a[] + flux.x[1] + 2*flux.x[] + 3*flux.y[0,1] + flux.y[]);
}

static void sweeps (int l)
{
  for (int colour = 0; colour < 4; colour++) {
    boundary_level ({a}, l);
    foreach_level (l)
      if (((point.i + point.j) & 1) == (colour & 1))
        a[] = small (a[] + a[1] + 2*a[-1] + 3*a[0,1] + 5*a[0,-1]);
  }
}

static void levels (void)
{
  for (int l = 0; l <= depth(); l++) {
    if (l > 0)
      foreach_level (l)
        a[] = small (a[] + coarse (a) + point.i);
    sweeps (l);
  }
}

// More ops than the queue holds, with a number that changes at each step.
static void long_queue (void)
{
  for (int step = 0; step < 700; step++)
    foreach()
      a[] = small (a[] + step);
  for (int step = 0; step < 400; step++)
    temporaries();
}

// Too many numbers for a kernel's arguments, and for one batch of results.
static void tables (void)
{
  double weights[1500], counts[64] = {0};
  for (int n = 0; n < 1500; n++)
    weights[n] = n % 7;
  foreach (reduction(+:counts[:64]))
    counts[(small (a[]) + point.i % 6) % 64] += weights[point.i*point.j % 1500];
  for (int n = 0; n < 64; n++)
    fprintf (stderr, "%g ", counts[n]);
}

static void reductions (void)
{
  double sum = 1000, least = 99, most = -1;
  int zeros = 0;
  foreach (reduction(+:sum) reduction(min:least)) {
    b[] = small (a[1] + a[0,1]);
    sum += (int) b[] % 3, least = min (least, b[] + 1);
  }
  foreach_face (reduction(max:most) reduction(+:zeros)) {
    most = max (most, b[] + b[-1]);
    zeros += b[] == b[-1];
  }
  fprintf (stderr, "%.0f %g %g %d\n", sum, least, most, zeros);
}

// The loop on a coarser level ends a kernel after `b` is written, and before it is written again.
static void overwritten (void)
{
  foreach()
    b[] = small (a[1] + 2*a[0,-1]);
  foreach()
    a[] = small (b[-1] + b[0,1]);
  foreach_level (depth() - 1)
    a[] = 1;
  foreach()
    b[] = small (a[] + point.j);
}

static void assertion (void)
{
  foreach()
    b[] = a[1] + 100*(point.i == 20 && point.j == 30);
  foreach() {
    assert (b[-1] < 100);
    a[] = b[];
  }
}

static void print_hash (void)
{
  unsigned hash = 0;
  foreach (serial, noauto)
    hash = 31*hash + (unsigned) (a[] + a[-1] + a[1,1] + a[0,-1] + 2*b[] + b[1]);
  fprintf (stderr, "%u\n", hash);
}

// scenes CELLS walls|periodic SCENE...
int main (int argc, char * argv[])
{
  if (!strcmp (argv[2], "periodic"))
    periodic (right), periodic (top);
  init_grid (atoi (argv[1]));
  foreach()
    a[] = small (7*point.i + point.j*point.j);
  for (char ** scene = argv + 3; scene < argv + argc; scene++) {
#define SCENE(name, call) if (!strcmp (*scene, name)) call
    SCENE ("neighbours", neighbours());
    SCENE ("temporaries", temporaries());
    SCENE ("sweeps", sweeps (depth()));
    SCENE ("levels", levels());
    SCENE ("long", long_queue());
    SCENE ("tables", tables());
    SCENE ("reductions", reductions());
    SCENE ("overwritten", overwritten());
    SCENE ("assertion", assertion());
  }
  print_hash();
}
