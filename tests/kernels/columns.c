// Loops over layers stay loops, with arrays sized by nl, and see their own writes in a column.
// on: double single
// grids: multigrid multigrid1D

#define LAYERS 1
#include "agree.h"

scalar h;

// Solves -u(l-1) + 4 u(l) - u(l+1) = s(l) in place.
static void solve_column (Point point, scalar s)
{
  double diagonal[nl], sum[nl];
  foreach_layer()
    diagonal[point.l] = 4., sum[point.l] = s[];
  for (int l = 1; l < nl; l++) {
    diagonal[l] -= 1./diagonal[l - 1];
    sum[l] += sum[l - 1]/diagonal[l - 1];
  }
  s[0,0,nl - 1] = sum[nl - 1]/diagonal[nl - 1];
  for (int l = nl - 2; l >= 0; l--)
    s[0,0,l] = (sum[l] + s[0,0,l + 1])/diagonal[l];
}

int main()
{
  for (nl = 1; nl <= 7; nl += 3) {
    fill (16);
    h = new scalar[nl];
    AGREE ("column",
           foreach_layer()
             h[] = a[] + point.l*b[1];
           solve_column (point, h);
           out[] = 0.;
           foreach_layer()
             out[] += (point.l + 1)*h[];);
    AGREE ("neighbouring columns", out[] = 0.; foreach_layer() out[] += h[1] - 2.*h[-1] + a[];);
    _layer = nl - 1;
    AGREE ("one layer", out[] = h[] + h[0,0,1] + a[];);
    _layer = 0;

    double sums[nl], expected[nl];
    for (int l = 0; l < nl; l++)
      sums[l] = expected[l] = l;
    foreach (reduction(+:sums[:nl]))
      foreach_layer()
        sums[point.l] += h[];
    foreach (serial)
      foreach_layer()
        expected[point.l] += h[];
    for (int l = 0; l < nl; l++)
      assert (fabs (sums[l] - expected[l]) < 1e-3);
    delete ({h});
  }
}
