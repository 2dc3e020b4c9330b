/**
# The time step of an advection scheme

With face velocities $u_f$ that include the metric factor $f_m$, explicit advection is stable for
$$ \Delta t \le \mathrm{CFL} \, \min_f \frac{f_m \Delta}{|u_f|}. $$
`timestep()` returns this limit, or `dtmax` if that is smaller. The step shrinks at once but grows
slowly, by one eleventh of the gap at each call and from zero at $t = 0$, so a flow that starts from
rest does not take one huge first step. The function therefore serves one flow per program. */

double timestep (const face vector u, double dtmax)
{
  static double last_step = 0.;
  tegu_keep ("timestep", last_step);
  double crossing_rate = 0.;
  foreach_face (reduction(max:crossing_rate))
    if (u.x[] != 0.) {
      double rate = fabs (u.x[])/(fm.x[]*Delta);
      if (rate > crossing_rate)
        crossing_rate = rate;
    }

  double allowed = crossing_rate*dtmax > CFL ? CFL/crossing_rate : dtmax;
  if (t == 0.)
    last_step = 0.;
  last_step = allowed > last_step ? (last_step + 0.1*allowed)/1.1 : allowed;
  return last_step;
}
