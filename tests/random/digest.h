/**
The start and the end of each random program. Both run on the host, so they trust no kernel. */

static int scrambled (double x, double y, double z, int salt)
{
  long mixed = (long) (2*x)*7919 + (long) (2*y)*104729 + (long) (2*z)*1299709 + salt*15485863L;
  return (mixed % 65521)*(mixed % 8191) % 251;
}

void scramble (void)
{
  foreach (cpu) {
    a[] = scrambled (x, y, z, 1), b[] = scrambled (x, y, z, 2), c[] = scrambled (x, y, z, 3);
    int salt = 4;
    foreach_dimension()
      q.x[] = scrambled (x, y, z, salt++);
  }
  foreach_face (cpu)
    u.x[] = scrambled (x, y, z, 7), w.x[] = scrambled (x, y, z, 8);
  foreach_vertex (cpu)
    p[] = scrambled (x, y, z, 9);
}

// A cell next to a side also answers for the ghosts behind it.
static int first_offset (int index, int axis)
{
  return axis < dimension && index == GHOSTS ? - GHOSTS : 0;
}

static int last_offset (int index, int cells, int axis)
{
  return axis < dimension && index == cells + GHOSTS - 1 ? GHOSTS : 0;
}

// The sum of these is exact, whatever the order of the cells and the ranks.
static double digest_cell (Point point, scalar s, bool verbose)
{
  double sum = 0.;
  for (int i = first_offset (point.i, 0); i <= last_offset (point.i, point.n.x, 0); i++)
    for (int j = first_offset (point.j, 1); j <= last_offset (point.j, point.n.y, 1); j++)
      for (int l = first_offset (point.k, 2); l <= last_offset (point.k, point.n.z, 2); l++) {
        double value = s[i,j,l];
        unsigned long place = ((point.i + i)*8191L + point.j + j)*8191L + point.k + l;
        unsigned long mixed = place*0x9e3779b97f4a7c15UL + (long) (value*16777216.);
        sum += (mixed ^ mixed >> 29)*0xbf58476d1ce4e5b9UL >> 36;
        if (verbose)
          fprintf (stderr, "%s level %d at %d %d %d: %.17g\n", s.name, point.level,
                   point.i + i - GHOSTS, dimension > 1 ? point.j + j - GHOSTS : 0,
                   dimension > 2 ? point.k + l - GHOSTS : 0, value);
      }
  return sum;
}

/**
Prints a hash of each field on each level, ghosts included; with `VALUES` set, every value. */

void digest (void)
{
  bool verbose = getenv ("VALUES") != NULL;
  for (scalar s in all)
    for (int l = 0; l <= depth(); l++) {
      double hash = 0.;
#if MULTIGRID
      foreach_level (l, serial, reduction(+:hash))
#else
      foreach (serial, noauto, reduction(+:hash))
#endif
        hash += digest_cell (point, s, verbose);
      fprintf (stderr, "%s level %d: %.17g\n", s.name, l, hash);
    }
}
