// An attribute may be used above the block that declares it, as when a header of properties comes
// before tension.h.
scalar a[];

static double stretched (void)
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += a.stiffness*dv();
  return sum;
}

attribute {
  double stiffness;
  int turns;
}

int main()
{
  init_grid (4);
  a.stiffness = 3., a.turns = 2;
  fprintf (stderr, "%g %d\n", stretched(), a.turns);
}
