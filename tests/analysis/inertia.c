// Heavy particles against exact paths. In the flow u = (x, -y) each coordinate is a damped linear
// oscillator, and the error falls at second order whether the step is shorter than the response time
// or far longer. Falling, bouncing, periodic sides and open sides are exact to round-off.
// on: cpu

#define PARTICLE_VALUES 2
#include "particles.h"

vector u[];

static void advance (Particles * set, double duration, int steps)
{
  double start = t;
  for (int step = 1; step <= steps; step++) {
    t = start + duration*step/steps;
    foreach_particle (set)
      particle.value[1]++;
  }
}

// The solution of tau x'' + x' = rate x, which starts at 0.1 with the fluid's velocity.
static double exact (double tau, double rate, double time)
{
  double root = sqrt (1. + 4.*tau*rate), slow = 2.*rate/(1. + root), fast = - (1. + root)/(2.*tau);
  double share = (rate - slow)/(fast - slow);
  return 0.1*((1. - share)*exp (slow*time) + share*exp (fast*time));
}

static double error_after (int steps, double tau)
{
  Particles * set = new_particles ("heavy", u);
  foreach_new_particle (set, 1) {
    particle.position = (coord){0.1, 0.1}, particle.velocity = (coord){0.1, -0.1};
    particle.tau = tau;
  }
  advance (set, 1., steps);
  double error = 0.;
  foreach_particle (set, reduction(max:error)) {
    error = hypot (particle.position.x - exact (tau, 1., 1.), particle.position.y - exact (tau, -1., 1.));
    particle.removed = true;
  }
  return error;
}

static void report (const char * what, Particles * set)
{
  coord at = {0}, v = {0};
  foreach_particle (set, reduction(+:at) reduction(+:v))
    foreach_dimension()
      at.x += particle.position.x, v.x += particle.velocity.x;
  fprintf (stderr, "%s: %ld left, %ld lost, at %.5f %.5f, velocity %.5f %.5f\n", what,
           set->count, set->lost, at.x, at.y, v.x, v.y);
}

static Particles * launch (const char * name, coord velocity, double tau)
{
  Particles * set = new_particles (name, u);
  foreach_new_particle (set, 1)
    particle.position = (coord){0.25, 0.25}, particle.velocity = velocity, particle.tau = tau;
  return set;
}

int main()
{
  origin (-0.5, -0.5);
  periodic (right);
  init_grid (16);
  foreach()
    u.x[] = x, u.y[] = - y;
  double taus[] = {0.2, 0.02, 1e-4};
  for (int k = 0; k < 3; k++) {
    double worst = 0.;
    for (int steps = 8; steps <= 512; steps *= 4)
      worst = fmax (worst, error_after (steps, taus[k])*sq (steps));
    fprintf (stderr, "tau = %g: the error is %s 0.05 h^2\n", taus[k], worst < 0.05 ? "below" : "above");
  }

  reset ({u}, 0.);
  // From rest, y = 0.25 - 0.1 (1 - 0.1 (1 - exp (-10))) and v = -0.1 (1 - exp (-10)).
  Particles * set = launch ("falling", (coord){0}, 0.1);
  set->gravity.y = -1.;
  advance (set, 1., 3);
  report ("falling", set);

  set = launch ("flying", (coord){-2.125, 0.5}, HUGE);
  set->restitution = 0.5;
  advance (set, 1., 7);
  report ("round the box and off the top", set);

  set = launch ("leaving", (coord){0., -1.}, HUGE);
  set->open[top] = true;
  advance (set, 1., 7);
  report ("off the bottom", set);
  advance (set, 1., 7);
  report ("out at the top", set);

  foreach_new_particle (set, 10)
    particle.position = (coord){0.25, 0.1*particle.id - 0.05};
  report ("placed partly outside", set);
}
