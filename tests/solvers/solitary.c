// Green-Naghdi against its exact solitary wave.
// on: cpu single
// grids: multigrid1D
// slow: it takes hundreds of steps

#include "green-naghdi.h"
#include "solitary.h"

double error;

event init (i = 0)
  foreach() {
    zb[] = -1., h[] = 1. + solitary (x);
    u.x[] = CELERITY*solitary (x)/h[];
  }

event finish (t = DISTANCE/CELERITY)
  error = change_of_shape (N == 256 ? "green-naghdi" : "coarse");

int main (void)
{
  set_channel();
  N = 128, alpha_d = 1., gradient = NULL, TOLERANCE = 1e-5;
  run();
  double coarse_error = error;
  N = 256;
  run();
  expect_below ("change of shape over 20 depths", error, 0.035);
  expect_between ("order", log2 (coarse_error/error), 1.7, 2.5);
}
