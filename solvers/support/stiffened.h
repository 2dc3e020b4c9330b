/**
# Stiffened gases

What the equations of state share. These names are not part of the public interface, except those
that [compressible/two-phase.h](../compressible/two-phase.h) asks for. In a fluid with
$$ \rho e = \frac{p + \gamma \Pi}{\gamma - 1} (1 - \rho b) + \rho q, $$
the energy is linear in the pressure, and so it is in a mixture at one pressure. The header that
includes this one defines `TEGU_FLUID_1` and `TEGU_FLUID_2`, the values of $b$ and $q$. */

double gamma1 = 1.4, gamma2 = 1.4, PI1 = 0., PI2 = 0.;

/**
What a cell holds of one fluid. `room` is its fraction, less the volume of its molecules. */

typedef struct {
  double gamma, stiffness, room, formation;
} TeguGas;

static inline TeguGas tegu_gas (double gamma, double stiffness, double fraction, double mass,
                                double covolume, double formation)
{
  return (TeguGas){gamma, stiffness, fraction - mass*covolume, mass*formation};
}

#define tegu_gas1(share) tegu_gas (gamma1, PI1, share, frho1[], TEGU_FLUID_1)
#define tegu_gas2(share) tegu_gas (gamma2, PI2, 1. - (share), frho2[], TEGU_FLUID_2)

static inline double tegu_energy_per_pressure (TeguGas gas)
{
  return gas.room/(gas.gamma - 1.);
}

static inline double tegu_gas_energy (TeguGas gas, double pressure)
{
  return tegu_energy_per_pressure (gas)*(pressure + gas.gamma*gas.stiffness) + gas.formation;
}

static inline double tegu_kinetic_energy (Point point)
{
  double squares = 0.;
  foreach_dimension()
    squares += sq (q.x[]);
  return squares/(2.*tegu_mass (0));
}

double internal_energy (Point point, double fc)
{
  return tegu_gas_energy (tegu_gas1 (fc), p[]) + tegu_gas_energy (tegu_gas2 (fc), p[]);
}

double average_pressure (Point point)
{
  double share = clamp (f[], 0., 1.), internal = fE1[] + fE2[] - tegu_kinetic_energy (point);
  TeguGas first = tegu_gas1 (share), second = tegu_gas2 (share);
  return (internal - tegu_gas_energy (first, 0.) - tegu_gas_energy (second, 0.))/
    (tegu_energy_per_pressure (first) + tegu_energy_per_pressure (second));
}

/**
$c^2 = \gamma (p + \Pi)/[\rho (1 - \rho b)]$ in one fluid, at the pressure of its own energy. A mere
trace of fluid has no reliable energy, and is left out. */

static inline double tegu_gas_sound2 (TeguGas gas, double fraction, double mass, double internal)
{
  if (fraction <= 1e-5)
    return 0.;
  double pressure = (internal - tegu_gas_energy (gas, 0.))/tegu_energy_per_pressure (gas);
  return gas.gamma*(pressure + gas.stiffness)*sq (fraction)/(mass*gas.room);
}

double sound_speed (Point point)
{
  double share = clamp (f[], 0., 1.), rest = 1. - share, kinetic = tegu_kinetic_energy (point);
  double first = tegu_gas_sound2 (tegu_gas1 (share), share, frho1[], fE1[] - share*kinetic);
  double second = tegu_gas_sound2 (tegu_gas2 (share), rest, frho2[], fE2[] - rest*kinetic);
  return sqrt (fmax (first, second));
}
