double slope (double px, double py, double pz)
{
  return 1. + px + 3.*py + 9.*pz;
}

// A sum that weighs each cell and ghost within `reach` differently.
void fingerprint (scalar s, int reach)
{
  boundary ({s});
  double total = 0.;
  foreach (serial, noauto)
    foreach_neighbor (reach)
      total += s[]*sin (1. + 5.*x + 7.*y + 11.*z);
  fprintf (stderr, "%s %.7g\n", s.name, total);
}
