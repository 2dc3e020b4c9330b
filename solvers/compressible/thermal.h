/**
# Heat conduction in two compressible fluids

This header includes [two-phase.h](two-phase.h), and needs an equation of state with a temperature,
such as [NASG.h](NASG.h). With the conductivity $\kappa$, the specific heat $c_p$ and the thermal
expansion $\beta$, conduction and compression both change the temperature `T`, and heat expands the
fluid. So the [pressure equation](../all-mach.h) gains a term, and is solved together with
$$ \rho c_p (T - T_*) = \beta T_* (p - p_*) + \Delta t \, H, \qquad
   \nabla\cdot(\alpha \nabla p) + \lambda p + \frac{\beta H}{\rho c_p \Delta t}
   = \lambda p_* + \frac{\nabla\cdot u_*}{\Delta t}, $$
where $H = \nabla\cdot(\kappa \nabla T)$, and $T_*$ (`Ts`) is the temperature after advection. $H$ is
then added to the energies. The conductivity of a mixture is the arithmetic mean, unless the macro
`kappa(f)` is defined first.

Reference: Saade, Lohse and Fuster (2023), J. Comput. Phys. 476, 111865. */

#include "compressible/two-phase.h"
#include "support/colours.h"

scalar T[], Ts[];
double kappa1 = 0., kappa2 = 0., cp1 = 0., cp2 = 0.;
(const) face vector kappa = zerof;

#ifndef kappa
# define kappa(f) (kappa2 + (kappa1 - kappa2)*clamp (f, 0., 1.))
#endif

double average_temperature (Point point, double pressure);
double thermal_expansion (Point point);

/**
The two equations are $H - \mathrm{inertia} \, T + \mathrm{heating} \, p = b_T$ and
$\nabla\cdot(\alpha \nabla p) + \lambda p + \mathrm{swelling} \, H = b_p$. */

typedef struct {
  scalar inertia, heating, swelling, lambda;
} TeguThermal;

// Each cell solves its own two equations exactly.
static void tegu_thermal_relax (scalar * corrections, scalar * residuals, int l, void * data)
{
  const TeguThermal * system = (const TeguThermal *) data;
  scalar inertia = system->inertia, heating = system->heating, swelling = system->swelling;
  scalar lambda = system->lambda, dT = corrections[0], dp = corrections[1];
  scalar rT = residuals[0], rp = residuals[1];
  tegu_foreach_red_black (corrections, l) {
    double heat = 0., conductance = 0., push = 0., mobility = 0.;
    foreach_dimension() {
      heat += (kappa.x[]*dT[-1] + kappa.x[1]*dT[1])/sq (Delta);
      push += (alpha.x[]*dp[-1] + alpha.x[1]*dp[1])/sq (Delta);
      conductance += (kappa.x[] + kappa.x[1])/sq (Delta);
      mobility += (alpha.x[] + alpha.x[1])/sq (Delta);
    }
    // The new dT is `warming` + `per_pressure` dp.
    double warming = (heat - rT[])/(conductance + inertia[]);
    double per_pressure = heating[]/(conductance + inertia[]);
    dp[] = (push - rp[] + swelling[]*(heat - conductance*warming))/
      (mobility - lambda[] + swelling[]*conductance*per_pressure);
    dT[] = warming + per_pressure*dp[];
  }
}

static double tegu_thermal_residual (scalar * unknowns, scalar * sources, scalar * residuals,
                                     void * data)
{
  const TeguThermal * system = (const TeguThermal *) data;
  scalar inertia = system->inertia, heating = system->heating, swelling = system->swelling;
  scalar lambda = system->lambda, temperature = unknowns[0], pressure = unknowns[1];
  scalar bT = sources[0], bp = sources[1], rT = residuals[0], rp = residuals[1];
  face vector conducted[], pushed[];
  tegu_no_conditions ((scalar *){conducted, pushed});
  foreach_face() {
    conducted.x[] = kappa.x[]*face_gradient_x (temperature, 0);
    pushed.x[] = alpha.x[]*face_gradient_x (pressure, 0);
  }
  foreach() {
    double heat = 0., push = 0.;
    foreach_dimension() {
      heat += (conducted.x[1] - conducted.x[])/Delta;
      push += (pushed.x[1] - pushed.x[])/Delta;
    }
    rT[] = bT[] + inertia[]*temperature[] - heating[]*pressure[] - heat;
    rp[] = bp[] - lambda[]*pressure[] - push - swelling[]*heat;
  }
  return TEGU_UNMEASURED;
}

static mgstats tegu_pressure_and_temperature (scalar rhs, scalar lambda)
{
  scalar inertia[], heating[], swelling[], known[];
  foreach() {
    Ts[] = average_temperature (point, ps[]);
    double capacity = frho1[]*cp1 + frho2[]*cp2, expansion = thermal_expansion (point);
    inertia[] = cm[]*capacity/dt;
    heating[] = cm[]*expansion*Ts[]/dt;
    swelling[] = expansion/(capacity*dt);
    known[] = heating[]*ps[] - inertia[]*Ts[];
  }
  face vector conductivity = kappa;
  if (!is_constant (conductivity.x))
    foreach_face() {
      double between = (f[-1] + f[])/2.;
      conductivity.x[] = kappa (between)*fm.x[];
    }
  restriction ({kappa, alpha, inertia, heating, swelling, lambda});
  TeguThermal system = {inertia, heating, swelling, lambda};
  return mg_solve ({T, p}, {known, rhs}, tegu_thermal_residual, tegu_thermal_relax, &system,
                   minlevel = 1, tolerance = TOLERANCE/sq (dt));
}

event defaults (i = 0)
{
  tegu_solve_pressure = tegu_pressure_and_temperature;
  kappa = zerof;
  if (kappa1 || kappa2)
    kappa = new face vector;
}

event end_timestep (i++)
{
  if (!is_constant (kappa.x)) {
    face vector conducted[];
    tegu_no_conditions ((scalar *){conducted});
    foreach_face()
      conducted.x[] = kappa.x[]*face_gradient_x (T, 0);
    tegu_share_energy (conducted, 1., 1.);
  }
}
