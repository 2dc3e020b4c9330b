// The parts of the layered solver that can be called alone, against exact answers.
// grids: multigrid
// on: cpu

#include "layered/hydro.h"
#define F0() 2.
#define K0() 0.25
#define alpha_H 0.5
#include "layered/coriolis.h"
#include "layered/remap.h"
#include "expect.h"

scalar dye;

// The integral of z^2 (3 - 2 z), a cubic with no slope at 0 and 1, or else of a step.
double dye_below (double z, bool step)
{
  return step ? fmax (z - 0.45, 0.) : cube (z)*(1. - z/2.);
}

void check_remapping (bool step)
{
  foreach() {
    double z = 0.;
    foreach_layer() {
      h[] = (1. + 0.8*x*cos (2.*pi*(point.l + y)/nl))/nl;
      dye[] = (dye_below (z + h[], step) - dye_below (z, step))/h[];
      z += h[];
    }
  }
  cell_lim = step ? mono_limit : null_limit;
  vertical_remapping (h, {dye});
  double lost = 0., error = 0., overshoot = 0.;
  foreach (reduction(max:lost) reduction(max:error) reduction(max:overshoot)) {
    double content = 0.;
    foreach_layer() {
      double exact = nl*(dye_below ((point.l + 1.)/nl, step) - dye_below (1.*point.l/nl, step));
      content += h[]*dye[];
      error = fmax (error, fabs (dye[] - exact));
      overshoot = fmax (overshoot, fabs (dye[] - 0.5) - 0.5);
    }
    lost = fmax (lost, fabs (content - dye_below (1., step)));
  }
  expect_below ("remapping, dye lost", lost, 1e-14);
  if (step)
    expect_below ("limited remapping of a step, overshoot", overshoot, 1e-14);
  else
    expect_below ("remapping of a cubic, error", error, 1.1e-3);
}

// After a very long step, the profile is the straight line that meets both conditions.
void check_slip (void)
{
  double error = 0.;
  foreach (reduction(max:error)) {
    foreach_layer()
      dye[] = 0.;
    vertical_diffusion (point, h, dye, 1e12, 1., 2., 3., x);
    foreach_layer()
      error = fmax (error, fabs (dye[] - (3. + 2.*(x + (point.l + 0.5)/nl))));
  }
  expect_below ("steady shear over a moving, slipping bed", error, 1e-10);
}

void check_sections (void)
{
  double shares[nl];
  coord ends[2] = {{0.2, 0.1, 0.}, {0.6, 0.8, 0.}};
  // The normal times the length is (-0.7, 0.4).
  expect_below ("section", fabs (segment_flux (ends, shares, h, u) + 0.7), 1e-5);
  expect_below ("section, one layer", fabs (shares[nl-1] + 0.7/nl), 1e-5);
  Flux sections[] = {{"strait", {{0.5, 0.75, 0.}, {0.5, 0.25, 0.}}, NULL, NULL}, {0}};
  output_fluxes (sections, h, u);
  double total = 0.;
  FILE * file = fopen ("strait", "r");
  assert (file && fscanf (file, "%*f %lf", &total) == 1);
  fclose (file), fclose (sections[0].fp);
  expect_below ("section in a file", fabs (total - 0.5), 1e-5);
}

void check_geostrophy (void)
{
  foreach()
    eta[] = 3.*x + 5.*y;
  double error = 0.;
  foreach (reduction(max:error)) {
    coord current = geostrophic_velocity (point);
    if (fabs (x - 0.5) < 0.3 && fabs (y - 0.5) < 0.3)
      error = fmax (error, hypot (current.x + 2.5, current.y - 1.5));
  }
  expect_below ("geostrophic velocity", error, 1e-12);
}

event init (i = 0)
{
  dye = new scalar[nl];
  check_remapping (false);
  check_remapping (true);
  check_slip();
  check_geostrophy();
  foreach()
    foreach_layer()
      h[] = 1./nl, u.x[] = 1.;
  check_sections();
}

// A step multiplies a Fourier mode by 1 - rate, or by 1/(1 + rate).
event viscous_term (i++)
  for (int implicit = 0; i == 0 && implicit < 2; implicit++) {
    double spread = implicit ? 0.1 : 1e-3, rate = spread*sq (2.*N*sin (pi/N)), error = 0.;
    foreach()
      foreach_layer()
        dye[] = point.l*sin (2.*pi*y);
    if (implicit)
      implicit_horizontal_diffusion ({dye}, spread, 1.);
    else
      horizontal_diffusion ({dye}, spread, 1.);
    double factor = implicit ? 1./(1. + rate) : 1. - rate;
    foreach (reduction(max:error))
      foreach_layer()
        error = fmax (error, fabs (dye[] - factor*point.l*sin (2.*pi*y)));
    expect_below (implicit ? "implicit diffusion" : "explicit diffusion", error, 1e-7);
  }

event finish (t = 0.5)
{
  double error = 0., decay = exp (- 0.25*t);
  foreach (reduction(max:error))
    foreach_layer()
      error = fmax (error, hypot (u.x[] - decay*cos (2.*t), u.y[] + decay*sin (2.*t)));
  expect_below ("damped inertial oscillation", error, 2e-4);
  delete ({dye});
}

int main (void)
{
  N = 8, nl = 8, TOLERANCE = 1e-9;
  periodic (right), periodic (top);
  run();
}
