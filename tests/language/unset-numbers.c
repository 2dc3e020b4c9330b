/**
# A number that was never set does not trap

A solver may hand a function the address of a limit that it has no use for. */

// on: cpu

static void __attribute__((noinline)) lower (double * limit, double value)
{
  if (value < *limit)
    *limit = value;
}

static void __attribute__((noinline)) fill_the_stack_with_nans (void)
{
  volatile unsigned char bytes[8192];
  for (size_t n = 0; n < sizeof bytes; n++)
    bytes[n] = 0xff;
}

static int __attribute__((noinline)) count_cells (void)
{
  int count = 0;
  foreach (reduction(+:count)) {
    double unwanted;
    lower (&unwanted, Delta);
    count++;
  }
  return count;
}

int main (void)
{
  init_grid (2);
  fill_the_stack_with_nans();
  fprintf (stderr, "%d cells\n", count_cells());
}
