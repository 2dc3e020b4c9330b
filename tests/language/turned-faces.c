/**
# A face loop within foreach_dimension()

Each copy must write each component on that component's own faces, the last ones included. */

// grids: multigrid multigrid3D quadtree

int main (void)
{
  init_grid (4);
#if TREE
  refine (level < 4 && x < 0.3 && y < 0.6);
#endif
  const coord slope = {1., 2., 4.};
  int copies = 0, wrong = 0;
  foreach_dimension() {
    face vector rise[];
    foreach_face() {
      const coord position = {x, y, z};
      rise.x[] = slope.x*position.x;
    }
    foreach (reduction(+:wrong))
      foreach_dimension()
        wrong += rise.x[1] - rise.x[] != slope.x*Delta;
    copies++;
  }
  fprintf (stderr, "%d wrong differences, in %s copies\n", wrong, copies == dimension ? "all" : "some");
}
