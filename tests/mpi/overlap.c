/**
Stencils that use up the rims of a rank again and again. Values are small whole numbers, so each
line must be the same on any number of ranks.

Usage: `overlap N [periodic]`. */

scalar a[], b[];

int main (int argc, char * argv[])
{
  if (argc > 2)
    foreach_dimension()
      periodic (right);
  init_grid (atoi (argv[1]));
  foreach()
    a[] = (7*point.i + 3*point.j*point.j + 5*point.k) % 11;
  for (int step = 0; step < 12; step++) {
    foreach() {
      int sum = step;
      foreach_dimension()
        sum += 2*a[1] + 3*a[-1];
      b[] = sum % 13;
    }
    foreach()
      a[] = b[] + 1;
  }
  double sum = 0;
  foreach (reduction(+:sum))
    sum += a[]*((point.i + 5*point.j + 3*point.k) % 7 + 1);
  fprintf (stderr, "%.17g\n", sum);
}
