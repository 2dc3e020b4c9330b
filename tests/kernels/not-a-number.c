// A NaN in any cell reaches a minimum or a maximum, however the loop is written.
// on: double single

scalar s[];

static void lower (double * bound, double v)
{
  if (v < *bound)
    *bound = v;
}

int main()
{
  init_grid (32);
  for (int bad = 0; bad < 2; bad++) {
    foreach()
      s[] = bad && point.i == 9 && point.j == 7 ? NAN : point.i + point.j;
    double p = 0., q = 0., r = 0., u = HUGE, v = HUGE;
    foreach (reduction(max:p) reduction(max:q) reduction(max:r) reduction(min:u) reduction(min:v)) {
      if (s[] > p)
        p = s[];
      q = max (q, s[]);
      r = fmax (r, s[]);
      u = min (s[], u);
      lower (&v, s[]);
    }
    fprintf (stderr, "%g %g %g %g %g\n", fabs (p), fabs (q), fabs (r), fabs (u), fabs (v));
  }
}
