/**
# Two compressible fluids

Fluid 1 fills the fraction $f_1 = f$ of a cell and fluid 2 the rest, $f_2 = 1 - f$. They share a
velocity and a pressure. Each has a mass $f_i \rho_i$ (`frho1`, `frho2`) and a total energy
$f_i E_i$ (`fE1`, `fE2`), with $E_i = \rho_i (e_i + u^2/2)$:
$$ \partial_t (f_i \rho_i) + \nabla\cdot(f_i \rho_i u) = 0, \qquad
   \partial_t (f_i E_i) + \nabla\cdot(f_i E_i u) = f_i \nabla\cdot(- p u + 2 \mu_i D \cdot u). $$

1. `vof`: masses, energies and momenta move as [tracers](../vof.h) of $f$, with limited slopes.
2. `properties`: an equation of state, such as [Mie-Gruneisen.h](Mie-Gruneisen.h), gives the pressure
   and $\rho c^2$.
3. `pressure`: [all-mach.h](../all-mach.h) finds the new pressure and velocity.
4. `end_timestep`: their work is added to the energies.

Masses are conserved, and so are momentum and total energy if there is no viscosity, so shocks move
at the right speed. The energies leave out the work of `a`, and there is no bulk viscosity. Sound
limits the step only through `CFLac`, its own Courant number.

Reference: Fuster and Popinet (2018), J. Comput. Phys. 374, 752--768. */

#define NO_1D_COMPRESSION 1
#include "support/phases.h"

scalar frho1[], frho2[], fE1[], fE2[];
scalar rhoc2v[];
double CFLac = HUGE;
double mu1 = 0., mu2 = 0., lambdav1 = 0., lambdav2 = 0.;

/**
An equation of state defines these. `bulk_compressibility()` is $\rho c^2$, and `internal_energy()`
is $\rho e$ at the pressure `p` for the fraction `fc`. */

double average_pressure (Point point);
double bulk_compressibility (Point point);
double internal_energy (Point point, double fc);
double sound_speed (Point point);

/**
The viscosity of a mixture is the harmonic mean, unless the macro `mu(f)` is defined first. */

static inline double tegu_harmonic_viscosity (double share)
{
  double weights = share*mu2 + (1. - share)*mu1;
  return weights > 0. ? mu1*mu2/weights : share > 0.5 ? mu1 : mu2;
}

#ifndef mu
# define mu(f) tegu_harmonic_viscosity (clamp (f, 0., 1.))
#endif

#define tegu_mass(...) (frho1[__VA_ARGS__] + frho2[__VA_ARGS__])

event defaults (i = 0)
{
  if (lambdav1 || lambdav2)
    fprintf (stderr, "tegu: warning: lambdav1 and lambdav2 have no effect: "
             "compressible/two-phase.h has no bulk viscosity\n");
  rhoc2 = rhoc2v;
  if (mu1 || mu2)
    mu = new face vector;

  // Until the program says otherwise there is only fluid 1.
  foreach() {
    f[] = frho1[] = fE1[] = p[] = 1.;
    frho2[] = fE2[] = 0.;
  }
  f.tracers = list_copy ({frho1, frho2, fE1, fE2});
  frho2.inverse = fE2.inverse = true;
  for (scalar s in {q, frho1, frho2, fE1, fE2}) {
    s.gradient = minmod2;
#if TREE
    s.refine = s.prolongation = refine_linear;
#endif
  }
}

event init (i = 0)
{
  if (f.gradient)
    for (scalar s in {q, frho1, frho2, fE1, fE2})
      s.gradient = f.gradient;

  if (tegu_is_resumed ((scalar *){q, uf, alpha, rho}))
    return 0;
  // A run that starts later than t = 0 needs a step to grow from.
  foreach_face()
    uf.x[] = fm.x[]*(q.x[-1]/tegu_mass (-1) + q.x[]/tegu_mass (0))/2.;
  event ("properties");
  dtmax = DT;
  event ("stability");
}

event stability (i++)
{
  if (CFLac < HUGE) {
    double pace = 0.;
    foreach (reduction(max:pace))
      pace = fmax (pace, sound_speed (point)/Delta);
    if (pace*dtmax > CFLac)
      dtmax = CFLac/pace;
  }
}

event vof (i++)
{
  vector second[];
  foreach()
    foreach_dimension() {
      double velocity = q.x[]/tegu_mass (0);
      q.x[] = frho1[]*velocity, second.x[] = frho2[]*velocity;
    }
  tegu_advect_phases (second, i);

  // Rounding leaves traces of a fluid that has gone, and they may be negative.
  foreach()
    if (f[] >= 1.)
      frho2[] = fE2[] = 0.;
    else if (f[] <= 0.)
      frho1[] = fE1[] = 0.;
}

event properties (i++)
{
  scalar density[];
  foreach() {
    density[] = tegu_mass (0);
    rhov[] = cm[]*density[];
    rhoc2v[] = bulk_compressibility (point);
    ps[] = average_pressure (point);
  }
  face vector viscosity = mu;
  bool viscous = mu1 || mu2;
  foreach_face() {
    alphav.x[] = fm.x[]/((density[-1] + density[])/2.);
    if (viscous) {
      double between = (f[-1] + f[])/2.;
      viscosity.x[] = mu (between)*fm.x[];
    }
  }
}

/**
## Work

`inflow` is the energy that comes through each face in unit time, from its high side. Each fluid
takes its fraction of the sum, times its own coefficient. */

static void tegu_share_energy (face vector inflow, double first, double second)
{
  foreach() {
    double gain = 0., share = clamp (f[], 0., 1.);
    foreach_dimension()
      gain += inflow.x[1] - inflow.x[];
    gain *= dt/(cm[]*Delta);
    fE1[] += share*first*gain;
    fE2[] += (1. - share)*second*gain;
  }
}

static void tegu_add_pressure_work (void)
{
  face vector work[];
  tegu_no_conditions ((scalar *){work});
  foreach_face()
    work.x[] = - (p[-1] + p[])/2.*uf.x[];
  tegu_share_energy (work, 1., 1.);
}

// As in the viscous step, `q` stands in for the velocity so that its conditions apply.
static void tegu_add_viscous_work (void)
{
  vector u = q;
  foreach()
    foreach_dimension()
      u.x[] /= tegu_mass (0);
  face vector work[];
  tegu_no_conditions ((scalar *){work});
  foreach_face() {
    double shear = 0.;
#if dimension > 1
    double turn_y = (u.x[-1,1] + u.x[0,1] - u.x[-1,-1] - u.x[0,-1])/4.;
    shear += (u.y[-1] + u.y[])/2.*(u.y[] - u.y[-1] + turn_y);
#endif
#if dimension > 2
    double turn_z = (u.x[-1,0,1] + u.x[0,0,1] - u.x[-1,0,-1] - u.x[0,0,-1])/4.;
    shear += (u.z[-1] + u.z[])/2.*(u.z[] - u.z[-1] + turn_z);
#endif
    work.x[] = (2.*uf.x[]*(u.x[] - u.x[-1]) + fm.x[]*shear)/Delta;
  }
  tegu_share_energy (work, mu1, mu2);
  foreach()
    foreach_dimension()
      q.x[] = tegu_mass (0)*u.x[];
}

event end_timestep (i++)
{
  tegu_add_pressure_work();
  if (mu1 || mu2)
    tegu_add_viscous_work();
}

event cleanup (i = end)
{
  free (f.tracers);
  f.tracers = NULL;
}
