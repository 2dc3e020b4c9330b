/**
A run that would show any difference between two ways of computing it: each step feeds rounded
products, approximate functions and a sum back into the fields. It prints a digest of their bits.
With a second argument it also has an output, which changes which loops share a kernel. */

scalar a[], b[];
a[left] = dirichlet (sin (3.*y));

static void print_digest (scalar s)
{
  unsigned long digest = 0, bits;
  foreach (serial) {
    double value = s[];
    memcpy (&bits, &value, sizeof bits);
    digest = (digest << 7 | digest >> 57)*31 + bits;
  }
  printf ("%s %lx\n", s.name, digest);
}

static void step (bool with_output)
{
  scalar product[], three[];
  foreach() {
    product[] = (a[1] - a[-1])*b[0,1];
    three[] = 3.;
  }
  if (with_output) {
    double largest = 0.;
    foreach (reduction(max:largest))
      largest = max (largest, product[]);
    fprintf (stderr, "%g\n", largest);
  }
  // A compiler that sees both loops could fuse the product, and fold the functions of a constant.
  double mean = 0.;
  foreach (reduction(+:mean)) {
    b[] = product[] + a[]/three[] - sqrt (three[])*b[]*a[] + pow (three[], a[])*exp (- three[]);
    mean += b[]*exp (-30.*x)*dv();
  }
  foreach()
    a[] = tanh (b[] - 0.3*b[0,-1] - 10.*mean);
}

int main (int argc, char * argv[])
{
  init_grid (atoi (argv[1]));
#if TREE
  refine (level < 5 && x + y < 0.6);
#endif
  foreach()
    a[] = cos (7.*x + y), b[] = x*y;
  for (int i = 0; i < 3; i++)
    step (argc > 2);
  print_digest (a);
  print_digest (b);
}
