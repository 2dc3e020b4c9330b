// Code for more dimensions than the grid has: a component that it lacks is zero in every copy of
// foreach_dimension() and foreach_face(), while the members of a coord turn.
// on: cpu
// grids: multigrid multigrid1D

vector u[];
tensor T[];
face vector f[];

int main()
{
  init_grid (1);
  foreach()
    foreach_dimension()
      u.x[] = 1., T.x.x[] = 2.;
  foreach_face()
    f.x[] = 3.;
  double across = 0., beyond = 0.;
  foreach (reduction(+:across) reduction(+:beyond))
    foreach_dimension()
      across += u.y[] + T.y.y[], beyond += u.z[] + T.z.z[] + T.x.z[];
  foreach_face (reduction(+:beyond))
    beyond += f.z[];
  coord c = {1., 2., 3.};
  double turned = 0.;
  foreach_dimension()
    turned += c.z;
  fprintf (stderr, "%g %g %g\n", across, beyond, turned);
}
