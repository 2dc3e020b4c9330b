// Start-up Poiseuille flow of an Oldroyd-B fluid between walls at y = -1 and 1, against the series of
// Waters and King (Rheol. Acta 9, 1970). In 3D the flow is along a diagonal of the walls.
// on: cpu

#include "navier-stokes/centered.h"
#include "log-conform.h"
#include "expect.h"

#define SOLVENT (1./9.)
#define PUSH 3.

const coord downstream = {dimension == 2 ? 1. : 0.6, 0., dimension == 2 ? 0. : 0.8};

// With rho = lambda = mu + mup = 1, a mode of wavenumber k obeys A'' + (1 + mu k^2) A' + k^2 A = 0.
double exact_speed (double height, double time)
{
  double speed = PUSH*(1. - sq (height))/2.;
  for (int n = 0; n < 20; n++) {
    double k = (n + 0.5)*pi, damping = (1. + SOLVENT*sq (k))/2., beat2 = sq (k) - sq (damping);
    double beat = sqrt (fabs (beat2)), kick = (damping - sq (k))/beat;
    double mode = beat2 > 0. ? exp (- damping*time)*(cos (beat*time) + kick*sin (beat*time)) :
      ((1. + kick)*exp ((beat - damping)*time) + (1. - kick)*exp (- (beat + damping)*time))/2.;
    speed -= 2.*PUSH*(n % 2 ? -1. : 1.)/cube (k)*cos (k*height)*mode;
  }
  return speed;
}

u.t[top] = dirichlet (0.);
#if dimension > 2
u.r[top] = dirichlet (0.);
#endif

// The bottom is the plane of symmetry, where the shear stress is odd.
event init (i = 0)
{
  scalar shear = tau_p.x.y;
  shear[bottom] = dirichlet (0.);
#if dimension > 2
  scalar other = tau_p.y.z;
  other[bottom] = dirichlet (0.);
#endif
}

event acceleration (i++)
{
  face vector total = a;
  foreach_face()
    total.x[] += PUSH*downstream.x;
}

double error, duration;

event compare (t += 0.2; t <= duration + 1e-6)
{
  double height = L0/N/2., speed = interpolate (u.x, L0/2., height, L0/2.)/downstream.x;
  error = fmax (error, fabs (speed - exact_speed (height, t)));
  if (N == 4)
    printf ("@oldroyd-curve %g %g %g\n", t, speed, exact_speed (height, t));
}

double start_up_error (void)
{
  error = 0., DT = 0.02/N;
  run();
  return error;
}

int main (void)
{
  // Nothing varies along the walls, so the box is narrow: 8 N cells span half of the channel.
  dimensions (1, 8);
  L0 = 1./8.;
  periodic (right);
#if dimension > 2
  periodic (front);
#endif
  mu[] = {SOLVENT, SOLVENT, SOLVENT};
  mup[] = 1. - SOLVENT;
  stokes = true;
  TOLERANCE = 1e-5;
  duration = dimension == 2 ? 6. : 2.;
  expect_order ("oldroyd", start_up_error, 1, 1.);
  expect_below ("largest error of the central speed", error, 0.02);
}
