// foreach_region(), interpolate_array() and gauges, against interpolate() at each position.
#include "gauges.h"

scalar a[];
face vector u[];

enum { COUNT = 60 };

int main (int argc, char * argv[])
{
  periodic (right);
  init_grid (dimension == 3 ? 32 : 128);
#if TREE
  int coarse = depth();
  refine (level == coarse && x + y > 0.8);
#endif
  foreach()
    a[] = sq (x) + y*(1. + z);
  foreach_face()
    u.x[] = x*y;
  const scalar two[] = 2.;
  bool compares = argc < 2;
  NOT_UNUSED (argv);

  coord places[COUNT];
  double values[3*COUNT];
  for (int n = 0; n < COUNT; n++)
    places[n] = (coord){n/59.01, fmod (0.37*n, 1.1), 0.3*(dimension > 2)};
  for (int linear = 0; linear < 2; linear++) {
    interpolate_array ({a, two, u.y}, places, COUNT, values, linear);
    double * value = values;
    for (coord * p = places; p < places + COUNT; p++)
      for (scalar s in {a, two, u.y}) {
        fprintf (stdout, "%.12g\n", *value);
        assert (!compares || fabs (*value - interpolate (s, p->x, p->y, p->z, linear)) < 1e-5);
        value++;
      }
  }

  coord box[2] = {{0., -0.1, 0.}, {1., 1., dimension > 2}}, counts = {7, 12, 1}, p;
  double sum = 0.;
  foreach_region (p, box, counts, reduction(+:sum)) {
    sum += interpolate_linear (point, a, p.x, p.y, p.z)*Delta;
    if (npe() == 1)
      fprintf (stdout, "at %g %g %g %.12g\n", p.x, p.y, x, a[1] - a[0,-1]);
  }
  fprintf (stdout, "%.12g\n", sum);

  Gauge gauges[] = {{"one", 0.3, 0.7, NULL, NULL}, {"outside", 0.3, 2., NULL, NULL},
                    {"two", 0.9, 0.9, NULL, NULL}, {0}};
  output_gauges (gauges, {a, u.x});
}
