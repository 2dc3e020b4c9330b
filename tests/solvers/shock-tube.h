/**
Sod's shock tube (J. Comput. Phys. 27, 1978) and its exact solution, as in chapter 4 of Toro's
"Riemann Solvers and Numerical Methods for Fluid Dynamics". A gas with gamma = 1.4 starts at rest, with
density and pressure (1, 1) below s = 0.5 and (0.125, 0.1) above. The star state is Toro's. */

#define TUBE_TIME 0.2
#define STAR_PRESSURE 0.30313
#define STAR_VELOCITY 0.92745
#define STAR_LOW_DENSITY 0.42632
#define STAR_HIGH_DENSITY 0.26557

#define start_density(s) ((s) < 0.5 ? 1. : 0.125)
#define start_pressure(s) ((s) < 0.5 ? 1. : 0.1)

static inline double tube_density (double s)
{
  double speed = (s - 0.5)/TUBE_TIME, sound = sqrt (1.4);
  double tail = STAR_VELOCITY - sqrt (1.4*STAR_PRESSURE/STAR_LOW_DENSITY);
  double shock = STAR_HIGH_DENSITY*STAR_VELOCITY/(STAR_HIGH_DENSITY - 0.125);
  if (speed < tail)
    return speed < - sound ? 1. : pow ((5. - speed/sound)/6., 5.);
  return speed < STAR_VELOCITY ? STAR_LOW_DENSITY : speed < shock ? STAR_HIGH_DENSITY : 0.125;
}
