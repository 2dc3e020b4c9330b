// A macro's reductions are combined over ranks once, whether or not it has a grid loop.
// on: cpu
// ranks: 2
macro twice (Reduce reductions = None)
{
  for (int pass = 0; pass < 2; pass++)
    {...}
}

macro each_cell (Reduce reductions = None)
{
  foreach (reductions)
    {...}
}

int main()
{
  int passes = 0, cells = 0;
  double highest[2] = {0., 0.};
  twice (reduction(+:passes) reduction(max:highest[:2]))
    passes++, highest[pass] = pid() + pass;
  init_grid (8);
  each_cell (reduction(+:cells))
    cells++;
  fprintf (stderr, "%d %g %g %d\n", passes, highest[0], highest[1], cells);
}
