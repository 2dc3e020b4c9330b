/**
Every way in which a value crosses from one rank to another. Values are small whole numbers and sums
are exact, so each line must be the same on any number of ranks.

Usage: `seams N [periodic]`. */

scalar a[], b[];
vector u[];
face vector flux[];
vertex scalar corner[];

a[left] = dirichlet (3);
a[right] = neumann (N);
#if dimension > 1
a[top] = a[-1] + 2*a[1];
#endif

double pattern (Point point, int seed)
{
  return (seed + 7*point.i + 3*point.j*point.j + 5*point.k + point.i*point.j) % 11 + 1;
}

void report (const char * name, double value)
{
  if (pid() == 0)
    fprintf (stderr, "%s %.17g\n", name, value);
}

void report_cells (const char * name, scalar s)
{
  double sum = 1;
  foreach (reduction(+:sum))
    sum += pattern (point, 9)*s[];
  report (name, sum);
}

void cells (void)
{
  foreach()
    a[] = pattern (point, 0);
  foreach()
    b[] = a[1];
  report_cells ("one side", b);
  foreach() {
    double sum = 0;
    foreach_neighbor (1)
      sum += a[];
    b[] = sum;
  }
  report_cells ("corners", b);
  foreach()
    foreach_dimension()
      u.x[] = b[2] - 3*b[-2];
  foreach() {
    a[] = 0;
    foreach_dimension()
      a[] += u.x[1] - 2*u.x[-1];
  }
  report_cells ("two deep", a);
  foreach (cpu)
    b[] = a[-1] + u.x[1];
  report_cells ("on the host", b);
}

void faces_and_vertices (void)
{
  foreach()
    a[] = pattern (point, 1);
  double sum = 0;
  int count = 0;
  foreach_face (reduction(+:sum) reduction(+:count)) {
    flux.x[] = a[] - 2*a[-1];
    sum += flux.x[], count++;
  }
  report ("faces", count);
  report ("over faces", sum);
  foreach() {
    b[] = 0;
    foreach_dimension()
      b[] += 3*flux.x[1] - flux.x[];
  }
  report_cells ("divergence", b);
#if dimension > 1
  count = 0;
  foreach_vertex (reduction(+:count))
    corner[] = a[] + 2*a[-1,-1] + flux.x[0,-1], count++;
  report ("vertices", count);
  foreach()
    b[] = corner[] + 2*corner[1,1] - corner[0,1];
  report_cells ("from vertices", b);
#endif
}

#if MULTIGRID
void levels (void)
{
  foreach()
    a[] = pattern (point, 2);
  for (int l = depth() - 1; l >= 0; l--) {
    foreach_level (l) {
      double sum = 0;
      foreach_child()
        sum += a[];
      a[] = fmod (sum, 13);
    }
    double total = 0;
    foreach_level (l, reduction(+:total))
      total += a[];
    report ("level", total);
  }
  for (int l = 1; l <= depth(); l++) {
    boundary_level ({a}, l - 1);
    foreach_level (l)
      b[] = a[] + coarse(a, child.x) + 2*coarse(a);
    boundary_level ({b}, l);
    foreach_level (l)
      a[] = fmod (b[1] + 2*b[-1], 17);
  }
  report_cells ("down and up", a);
  for (int l = 0; l < depth(); l++)
    foreach_level (l) {
      double above = a[];
      foreach_child()
        a[] += above;
    }
  report_cells ("to children", a);
  restriction ((scalar *){flux});
  double total = 0;
  foreach_level (1, reduction(+:total))
    total += flux.x[] + 2*flux.x[1];
  report ("coarse faces", total);
}
#endif

void reductions (void)
{
  foreach()
    a[] = pattern (point, 3);
  double least = 100, histogram[3] = {1, 2, 3};
  long most = 0;
  coord moment = {0};
  foreach (reduction(min:least) reduction(max:most) reduction(+:histogram[:3]) reduction(+:moment)) {
    least = min (least, a[] - point.i);
    most = max (most, point.i + point.j);
    histogram[point.i % 3] += a[];
    moment.x += point.i*a[];
  }
  report ("least", least);
  report ("most", most);
  report ("histogram", histogram[0] + 2*histogram[1] + 3*histogram[2]);
  report ("moment", moment.x);

  double side = 0;
  foreach_boundary (right, reduction(+:side))
    side += a[];
  report ("side", side);

  double peak = 0;
  foreach()
    b[] = point.i == N - 1 ? NAN : 1;
  foreach (reduction(max:peak))
    peak = fmax (peak, b[]);
  report ("not a number", isnan (peak) != 0);

  int ranks = 1;
  mpi_all_reduce (ranks, MPI_INT, MPI_SUM);
  report ("every rank", ranks == npe());
}

void probes (void)
{
  double sum = 0;
  for (int i = 0; i < N; i += 1 + N/24)
    sum += (i + 1)*round (64*interpolate (a, (i + 0.25)/N, 0.5, 0.5));
  report ("probes", sum);
  foreach_point (0.5, 0.5, 0.5)
    a[] = 50;
  foreach()
    b[] = a[1] + 2*a[-1];
  report_cells ("beside a point", b);
  sum = 0;
  coord p, box[2] = {{0, 0, 0}, {1, 1, 1}}, samples = {16, 4, 2};
  foreach_region (p, box, samples, reduction(+:sum))
    sum += b[]*p.x;
  report ("region", sum);
}

/**
On a device, ranks compute some of their neighbours' cells for themselves. That must not show in a
long chain of stencils, in numbers that differ between ranks, or after a write outside any loop. */

void copies (void)
{
  foreach()
    a[] = pattern (point, 4);
  for (int step = 0; step < 12; step++) {
    foreach_face()
      flux.x[] = a[] + 2*a[-1];
    foreach() {
      assert (a[] == floor (a[]) && flux.x[1] == a[1] + 2*a[]);
      double sum = step;
      foreach_dimension()
        sum += flux.x[1] + 3*flux.x[];
      b[] = sum;
    }
    foreach()
      if ((point.i + step) % 5)
        a[] = fmod (b[] + b[-1], 8);
  }
  report_cells ("chain", a);

  int mine = pid() + 1;
  foreach()
    b[] = mine;
  double highest = 0, highest_own = 0;
  foreach (reduction(max:highest)) {
    a[] = point.i/b[];
    highest = max (highest, a[]);
  }
  foreach (reduction(max:highest_own))
    highest_own = max (highest_own, a[]);
  report ("extremum of own numbers", highest - highest_own);
  foreach()
    b[] = mine;
  double seen = 0, held = 0;
  foreach (reduction(+:seen) reduction(+:held)) {
    seen += point.i < N + GHOSTS - 1 ? b[1] : 0;
    held += point.i > GHOSTS ? b[] : 0;
  }
  report ("each rank's own number", seen - held);

  foreach()
    if (pid() == 0)
      b[] = 7;
  seen = held = 0;
  foreach (reduction(+:seen) reduction(+:held)) {
    seen += point.i > GHOSTS ? b[-1] : 0;
    held += point.i < N + GHOSTS - 1 ? b[] : 0;
  }
  report ("written by one rank's loop", seen - held);

  foreach()
    b[] = 0;
  for (int i = 0; i < N; i += 1 + N/100) {
    Point point = locate ((i + 0.5)/N, 0.5, 0.5);
    if (point.level >= 0)
      b[] = i;
  }
  foreach()
    u.x[] = b[1] + 2*b[-1];
  report_cells ("written alone", u.x);
}

int main (int argc, char * argv[])
{
  if (argc > 2)
    foreach_dimension()
      periodic (right);
  init_grid (atoi (argv[1]));
  cells();
  faces_and_vertices();
#if MULTIGRID
  levels();
#endif
  reductions();
  probes();
  copies();
}
