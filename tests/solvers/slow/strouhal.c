// The frequency at which a cylinder sheds vortices at a Reynolds number of 100, against the fit of
// Williamson (1988, Phys. Fluids 31) to his measurements: St = -3.3265/Re + 0.1816 + 1.6e-4 Re.
// on: single
// needs: gpu

#include "embed.h"
#include "navier-stokes/centered.h"
#include "../expect.h"

#define REYNOLDS 100.
#define SETTLED 70.

face vector viscous[];

u.n[left] = dirichlet (1);
u.n[right] = neumann (0);
p[right] = dirichlet (0);
pf[right] = dirichlet (0);
u.n[embed] = dirichlet (0);
u.t[embed] = dirichlet (0);

double last_lift, last_time, first_rise, last_rise;
int rises;

// A sideways puff behind the cylinder starts the shedding early.
event init (i = 0)
{
  solid (cs, fs, sq (x) + sq (y) - sq (0.5));
  foreach()
    u.x[] = cs[] > 0., u.y[] = cs[]*0.5*exp (- sq (x - 1.5) - sq (y));
  foreach_face()
    viscous.x[] = fm.x[]/REYNOLDS;
}

event measure (i += 10)
{
  coord pressure, friction;
  embed_force (p, u, mu, &pressure, &friction);
  double lift = 2.*(pressure.y + friction.y);
  if (t > SETTLED && lift > 0. && last_lift <= 0.) {
    last_rise = t - (t - last_time)*lift/(lift - last_lift);
    if (rises++ == 0)
      first_rise = last_rise;
  }
  last_lift = lift, last_time = t;
  if (i % 20 == 0)
    printf ("@forces %.4g %.4f %.4f\n", t, 2.*(pressure.x + friction.x), lift);
}

event finish (t = SETTLED + 30.)
{
  double strouhal = (rises - 1)/(last_rise - first_rise);
  printf ("@strouhal %g\n", strouhal);
  expect_between ("periods", rises - 1, 3, 5);
  expect_below ("Strouhal number",
                fabs (strouhal/(-3.3265/REYNOLDS + 0.1816 + 1.6e-4*REYNOLDS) - 1.), 0.02);
}

// The walls are 24 diameters away, and the inlet 20.
int main (void)
{
  size (48.);
  origin (-20., -24.);
  N = 1024;
  mu = viscous;
  run();
}
