// Each kind of grid loop, its implicit variables, and reductions.
#include "show.h"

scalar a[], b[];
face vector f[];
vertex scalar corner[];

double centre (Point point, double offset)
{
  return x + offset*Delta;
}

void raise_to (double * peak, double value)
{
  if (value > *peak)
    *peak = value;
}

void reductions()
{
  double sum = 100., lowest = HUGE, peak = -HUGE, bins[3] = {1., 2., 3.};
  int count = 0, any = 0;
  coord moment = {0};
  foreach (reduction(+:sum) reduction(min:lowest) reduction(max:peak) reduction(+:count)
           reduction(||:any) reduction(+:moment) reduction(+:bins[:3])) {
    if (x < 0.2)
      continue;
    sum += a[], count++;
    if (a[] < lowest)
      lowest = a[];
    raise_to (&peak, a[]);
    any = any || y > 0.8;
    moment.x += x, moment.y += x*y;
    bins[(int) (3.*y)] += 1.;
  }
  foreach()
    b[] = 2.*a[];
  fprintf (stderr, "reduced %g %g %g %d %d %g %g %g %g %g\n", sum, lowest, peak, count, any,
           moment.x, moment.y, bins[0], bins[1], bins[2]);
}

void places()
{
  double sum = 0.;
  for (int side = 0; side < 4; side++)
    foreach_boundary (side, reduction(+:sum))
      sum += (side + 1)*(x + 2.*y + a[]);
  fprintf (stderr, "sides %g\n", sum);
  foreach_point (0.3, 0.8, serial)
    fprintf (stderr, "point %g %g %g\n", x, y, a[]);
  foreach_point (2., 0.5, serial)
    fprintf (stderr, "outside\n");
  coord p, box[2] = {{0., 0.}, {1., 0.5}}, n = {2, 1};
  foreach_region (p, box, n, serial)
    fprintf (stderr, "region %g %g %g\n", p.x, p.y, a[]);
}

void levels()
{
  foreach_coarse_level (depth() - 1) {
    double sum = 0.;
    foreach_child() {
      if (child.x > 0 && child.y < 0)
        break;
      sum += a[]*x*level;
    }
    b[] = sum + fine (a, 1, 0);
  }
  foreach_level (depth())
    b[] = coarse (b) + child.x;
  show ("levels", b);
}

int main()
{
  init_grid (8);
  foreach()
    a[] = x*x + y;
  foreach_face()
    f.x[] = a[] - a[-1] + x + centre (point, 2.);
  foreach_vertex()
    corner[] = x - 2.*y;
  foreach()
    b[] = f.x[1] + 2.*f.y[0,1] + corner[1,1];
  show ("staggered", b);
  foreach_face (y)
    f.y[] = a[1] + y;
  show ("one direction", f.y);
  foreach_face (y, x)
    f.y[] = a[0,-1];
  show ("listed", f.x);
  foreach() {
    double sum = 0.;
    foreach_neighbor (1)
      sum = sum/2. + a[] + x;
    foreach_neighbor()
      sum += y;
    b[] = sum;
  }
  show ("neighbours", b);
  reductions();
  places();
  levels();
}
