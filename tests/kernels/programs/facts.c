scalar a[], b[], c[];

static void scale (const char * name, scalar to, scalar from, (const) scalar factor, double dt)
{
  printf ("%s:", name);
  foreach()
    to[] = dt*factor[]*from[1]/sq (Delta) + 1e-50 + sqrt (x); // marked
}

int main()
{
  init_grid (8);
  printf ("both arms:");
  foreach() if (a[] > 0.) b[] = 1.; else b[] = a[0,-1];
  printf ("one arm:");
  foreach() { if (a[] > 0.) continue; b[] = 1.; }
  printf ("written first:");
  foreach() { b[] = a[]; b[] *= b[]; }
  printf ("neighbours:");
  foreach() { double sum = 0.; foreach_neighbor (1) sum += a[]; b[] = sum; }
  printf ("unused read:");
  foreach() { double unused = c[2]; NOT_UNUSED (unused); b[] = a[]; }
  printf ("by the data:");
  foreach() b[] = a[(int) c[]];
  printf ("upwind:");
  foreach() { double s = sign (c[]); int i = - (s + 1.)/2.; b[] = a[i,1]; }
  for (int on = 0; on < 2; on++) {
    printf ("uniform condition:");
    foreach() if (on && x > 0.) b[] = a[]; else c[] = a[];
  }
  printf ("from the parent:");
  foreach_level (2) b[] = coarse (a, child.x);
  printf ("relaxation:");
  foreach_level (2) a[] = (a[1] + a[-1])/2.;
  printf ("red-black:");
  foreach_level (2) if ((point.i + point.j) % 2) a[] = (a[1] + a[-1])/2.;

  for (int l = 0; l < 3; l++)
    for (int colour = 0; colour < 2; colour++) {
      printf ("level %d, colour %d:", l, colour);
      foreach_level (l)
        if (level == 0 || (point.i + colour) % 2 != point.j % 2)
          a[] = (a[1] + a[-1])/2.;
    }
  printf ("stripes:");
  foreach() if (point.j % 2) a[] = 1.;
  printf ("one cell more:");
  foreach() if (point.i % 2 || point.i == 58) a[] = 1.;

  const scalar two[] = 2., three[] = 3.;
  scale ("constant factor", b, a, two, 0.1);
  scale ("other numbers and fields", a, c, three, 0.2);
  init_grid (16);
  scale ("other resolution", a, b, two, 0.3);
  scale ("field as factor", a, b, c, 0.3);
}
