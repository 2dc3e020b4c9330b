// Prints a sum that changes if any value of the field changes or moves.
void show (const char * what, scalar s)
{
  double sum = 0.;
  foreach (reduction(+:sum))
    sum += s[]*(1. + x + 3.*y + 7.*z);
  fprintf (stderr, "%s %.9g\n", what, sum);
}
