/**
# Fitting a parabola to points of an interface

In a frame whose last axis is an estimate of the normal, weighted least squares
give the curve or the surface
$$ w = a_0 u^2 + a_1 u + a_2, \qquad
   w = a_0 u^2 + a_1 v^2 + a_2 u v + a_3 u + a_4 v + a_5. $$
Lengths are in cells. Points that do not determine it give a flat one. */

#define TEGU_TERMS (dimension == 3 ? 6 : 3)

// A smaller pivot is round-off.
#if SINGLE_PRECISION
# define TEGU_PARABOLA_PIVOT 1e-6
#else
# define TEGU_PARABOLA_PIVOT 1e-10
#endif

// The weight of the cell's own facet in a fit to heights.
#define PARABOLA_FIT_CENTER_WEIGHT 0.1

typedef struct {
  coord o, m, tangent, binormal;
  double M[TEGU_TERMS][TEGU_TERMS]; // the lower half of the normal equations
  double a[TEGU_TERMS];                 // their right-hand side, then their solution
} ParabolaFit;

static inline void parabola_fit_init (ParabolaFit * p, coord o, coord m)
{
  double length = sqrt (sq (m.x) + sq (m.y) + (dimension == 3 ? sq (m.z) : 0.));
  coord n = {m.x/length, m.y/length, dimension == 3 ? m.z/length : 0.};
  bool polar = fabs (n.z) > 0.7;
  double span = sqrt (sq (n.y) + (polar ? sq (n.z) : sq (n.x)));
  coord u = {polar ? 0. : n.y/span, polar ? n.z/span : - n.x/span, polar ? - n.y/span : 0.};
  coord v = {n.y*u.z - n.z*u.y, n.z*u.x - n.x*u.z, n.x*u.y - n.y*u.x};
  p->o = o, p->m = n, p->tangent = u, p->binormal = v;
  for (int row = 0; row < TEGU_TERMS; row++) {
    p->a[row] = 0.;
    for (int column = 0; column <= row; column++)
      p->M[row][column] = 0.;
  }
}

static inline double tegu_parabola_coordinate (const ParabolaFit * p, coord position, coord axis)
{
  double along = 0.;
  foreach_dimension()
    along += (position.x - p->o.x)*axis.x;
  return along;
}

static inline void parabola_fit_add (ParabolaFit * p, coord position, double weight)
{
  double u = tegu_parabola_coordinate (p, position, p->tangent);
  double w = tegu_parabola_coordinate (p, position, p->m);
#if dimension == 3
  double v = tegu_parabola_coordinate (p, position, p->binormal);
  double term[TEGU_TERMS] = {u*u, v*v, u*v, u, v, 1.};
#else
  double term[TEGU_TERMS] = {u*u, u, 1.};
#endif
  for (int row = 0; row < TEGU_TERMS; row++) {
    p->a[row] += weight*term[row]*w;
    for (int column = 0; column <= row; column++)
      p->M[row][column] += weight*term[row]*term[column];
  }
}

/**
The matrix is symmetric and positive, so elimination needs no search for pivots.
Returns the smallest one, or zero for a singular system. */

static inline double parabola_fit_solve (ParabolaFit * p)
{
  double smallest = HUGE;
  for (int k = TEGU_TERMS - 1; k >= 0; k--) {
    smallest = fmin (smallest, p->M[k][k]);
    for (int row = 0; row < k; row++) {
      double factor = smallest > TEGU_PARABOLA_PIVOT ? p->M[k][row]/p->M[k][k] : 0.;
      p->a[row] -= factor*p->a[k];
      for (int column = 0; column <= row; column++)
        p->M[row][column] -= factor*p->M[k][column];
    }
  }
  for (int k = 0; k < TEGU_TERMS; k++) {
    for (int column = 0; column < k; column++)
      p->a[k] -= p->M[k][column]*p->a[column];
    p->a[k] = smallest > TEGU_PARABOLA_PIVOT ? p->a[k]/p->M[k][k] : 0.;
  }
  return smallest > TEGU_PARABOLA_PIVOT ? smallest : 0.;
}

/**
The sum of the principal curvatures of a graph $w(u, v)$, positive where it bends
upwards. */

static inline double tegu_graph_curvature (double wu, double wv, double wuu, double wvv, double wuv)
{
  double stretch = 1. + sq (wu) + sq (wv);
  return (wuu*(1. + sq (wv)) + wvv*(1. + sq (wu)) - 2.*wuv*wu*wv)/(stretch*sqrt (stretch));
}

/**
The curvature at the origin, positive where the fluid is convex, and at most
`limit` in size. */

static inline double tegu_parabola_curvature (const ParabolaFit * p, double limit)
{
#if dimension == 3
  double kappa = - tegu_graph_curvature (p->a[3], p->a[4], 2.*p->a[0], 2.*p->a[1], p->a[2]);
#else
  double kappa = - tegu_graph_curvature (p->a[1], 0., 2.*p->a[0], 0., 0.);
#endif
  return fmax (- limit, fmin (kappa, limit));
}
