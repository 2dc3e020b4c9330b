/**
# Exchange between layers of fixed density

This keeps each layer $k$ above the lowest near the range from `hmin[k]` to `hmax[k]`. A layer
outside it takes water from the one below, or gives some back, at the speed
$$ \omega = \omega_r \left( \max(0, 1 - h/h_{min})^2 - \max(0, h/h_{max} - 1)^2 \right). $$
The mean of $\omega$ over each interface is taken off, so that the layers keep their volumes. The
water brings the velocity of the layer that it leaves, and `Cm` adds friction when it goes up.

The program defines `hmin`, `hmax`, `Cm` and `omr`, which is $\omega_r$.

Reference: Hurlburt and Hogan (2000), Dyn. Atmos. Oceans 32, 283--329. */

extern double * hmin, * hmax;
extern double omr, Cm;

/**
Returns whether the interface below layer `k` takes part, which it does unless a step would empty
one of its two layers. */

static inline bool tegu_entrains (Point point, int k, double least, double most, double * speed)
{
  double own = h[0,0,k];
  *speed = omr*(own < least ? sq ((least - own)/least) : own > most ? - sq ((own - most)/most) : 0.);
  return own + dt**speed > dry && h[0,0,k-1] - dt**speed > dry;
}

static double tegu_mean_entrainment (int k)
{
  double least = hmin[k], most = hmax[k], total = 0., area = 0.;
  foreach (reduction(+:total) reduction(+:area)) {
    double speed;
    if (tegu_entrains (point, k, least, most, &speed))
      total += dv()*speed, area += dv();
  }
  return area > 0. ? total/area : 0.;
}

static void tegu_entrain (void)
{
  double mean[nl], least[nl], most[nl];
  for (int k = 0; k < nl; k++)
    mean[k] = k > 0 ? tegu_mean_entrainment (k) : 0., least[k] = hmin[k], most[k] = hmax[k];
  foreach() {
    double gained = 0.;          // from the layer below
    coord brought = {0., 0., 0.};
    for (int k = 0; k < nl; k++) {
      double speed, lost = 0.;   // to the layer above
      if (k < nl - 1 && tegu_entrains (point, k + 1, least[k+1], most[k+1], &speed))
        lost = dt*(speed - mean[k+1]);
      double before = h[0,0,k], after = before + gained - lost;
      foreach_dimension() {
        double own = u.x[0,0,k], above = k < nl - 1 ? u.x[0,0,k+1] : 0.;
        double taken = lost*(lost >= 0. ? own + Cm*(own - above) : above);
        u.x[0,0,k] = after > dry ? (before*own + brought.x - taken)/after : 0.;
        brought.x = taken;
      }
      h[0,0,k] = after;
      gained = lost;
    }
  }
}

event viscous_term (i++)
{
  if (omr > 0.)
    tegu_entrain();
}
