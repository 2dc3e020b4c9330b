/**
# The Serre--Green--Naghdi equations

These add weak dispersion to [shallow water](saint-venant.h), whose fields they use. The momentum
$h u$ gains the source
$$ h \left( \frac{g}{\alpha} \nabla\eta - D \right), \qquad
   h D + \alpha h \, \mathcal{T}(D) = h \left( \frac{g}{\alpha} \nabla\eta + Q(u) \right). $$
With
$$ R_1[w] = - \frac{\nabla(h^3 w)}{3 h} - \frac{h}{2} w \nabla z_b, \qquad
   R_2[w] = \frac{\nabla(h^2 w)}{2 h} + w \nabla z_b, $$
the two operators are
$$ \mathcal{T}(D) = R_1[\nabla\cdot D] + R_2[D \cdot \nabla z_b], \qquad
   Q(u) = - 2 R_1[(\nabla\cdot u)^2 - \det \nabla u] + R_2[u \cdot (u \cdot \nabla) \nabla z_b]. $$

$\alpha$ is `alpha_d`. The original equations have 1, and the default fits the speed of short waves
better. Differences are centred, and multigrid finds $D/g$ to `TOLERANCE`, with its statistics in
`mgD`. The source is dropped next to dry cells, and where the slope of the surface reaches
`breaking`, so that a breaking wave becomes a bore. It ignores the metric. It runs in 1D and 2D, on
multigrids and trees, with one layer.

References: Bonneton, Chazel, Lannes, Marche and Tissier (2011), J. Comput. Phys. 230, 1479--1498;
Popinet (2015), J. Comput. Phys. 302, 336--358. */

#include "predictor-corrector.h"

static double update_green_naghdi (scalar * evolving, scalar * updates, double dtmax);
static void tegu_start_green_naghdi (void);

// Declared before that of saint-venant.h, this event runs after it.
event defaults (i = 0)
  tegu_start_green_naghdi();

#include "saint-venant.h"
#include "poisson.h"

double alpha_d = 1.153, breaking = 1.;
vector D[];
mgstats mgD;

static void tegu_start_green_naghdi (void)
{
  if (nl != 1) {
    fprintf (stderr, "tegu: error: green-naghdi.h has one layer, but nl is %d\n", nl);
    exit (1);
  }
  update = update_green_naghdi;
  tegu_keep_mgstats (mgD);
}

/**
Centred differences. Under `foreach_dimension()` their offsets turn, though their names do not. */

#define dx(s) ((s[1] - s[-1])/(2.*Delta))
#define d2x(s) ((s[1] - 2.*s[] + s[-1])/sq (Delta))
#define dy(s) ((s[0,1] - s[0,-1])/(2.*Delta))
#define d2y(s) ((s[0,1] - 2.*s[] + s[0,-1])/sq (Delta))
#define d2xy(s) ((s[1,1] - s[-1,1] - (s[1,-1] - s[-1,-1]))/(4.*sq (Delta)))

/**
## The linear system

On a coarse level, `wet` is the share of the fine cells that are. */

typedef struct {
  scalar depth, wet;
} TeguDispersion;

#define tegu_wet_along_x(wet) (wet[-1] == 1. && wet[] == 1. && wet[1] == 1.)

/**
Returns component x of $h D + \alpha h \mathcal{T}(D)$, and stores its derivative by the cell's own
`D.x`. */

foreach_dimension()
static inline double tegu_dispersion_x (Point point, scalar h, vector D, double * diagonal)
{
  double bed_slope = dx (zb), surface_slope = bed_slope + dx (h);
  double behind = alpha_d*cube ((h[-1] + h[])/2.)/(3.*sq (Delta));
  double ahead = alpha_d*cube ((h[] + h[1])/2.)/(3.*sq (Delta));
  double own = h[]*(1. + alpha_d*(surface_slope*bed_slope + h[]*d2x (zb)/2.));
  double result = own*D.x[] + behind*(D.x[] - D.x[-1]) + ahead*(D.x[] - D.x[1]);
#if dimension > 1
  double from_bed = (surface_slope*dy (zb) + h[]*d2xy (zb)/2.)*D.y[] + h[]*dy (zb)*dx (D.y)/2.;
  double from_spread = h[]*((surface_slope - bed_slope/2.)*dy (D.y) + h[]*d2xy (D.y)/3.);
  result += alpha_d*h[]*(from_bed - from_spread);
#endif
  *diagonal = own + behind + ahead;
  return result;
}

static double tegu_dispersion_residual (scalar * unknowns, scalar * sources, scalar * residuals,
                                        void * data)
{
  const TeguDispersion * problem = (const TeguDispersion *) data;
  scalar depth = problem->depth, wet = problem->wet;
  vector D = tegu_vector_of (unknowns), source = tegu_vector_of (sources);
  vector res = tegu_vector_of (residuals);
  double largest = 0.;
  foreach (reduction(max:largest))
    foreach_dimension() {
      double diagonal, left_over = source.x[] - tegu_dispersion_x (point, depth, D, &diagonal);
      res.x[] = tegu_wet_along_x (wet) ? left_over : 0.;
      largest = fmax (largest, fabs (res.x[]));
    }
  return largest/G;
}

/**
A component reads the other one at cells of its own colour, so each has half sweeps of its own. */

static void tegu_dispersion_sweep (scalar * unknowns, scalar * sources, int l, void * data)
{
  const TeguDispersion * problem = (const TeguDispersion *) data;
  scalar depth = problem->depth, wet = problem->wet;
  vector D = tegu_vector_of (unknowns), source = tegu_vector_of (sources);
  foreach_dimension()
    for (int colour = 0; colour < 2; colour++)
      foreach_level_or_leaf (l)
        if (tegu_parity() == colour) {
          double diagonal, defect = source.x[] - tegu_dispersion_x (point, depth, D, &diagonal);
          D.x[] = depth[] > dry && tegu_wet_along_x (wet) ? D.x[] + defect/diagonal : 0.;
        }
}

/**
## The source */

static void tegu_dispersion_source (scalar h, vector u, vector source)
{
  scalar strain[], bend[];
  foreach() {
    strain[] = sq (dx (u.x) + dy (u.y)) - dx (u.x)*dy (u.y) + dx (u.y)*dy (u.x);
    bend[] = u.x[]*(u.x[]*d2x (zb) + 2.*u.y[]*d2xy (zb)) + sq (u.y[])*d2y (zb);
  }
  foreach()
    foreach_dimension() {
      double from_strain = h[]*(2.*h[]*dx (strain)/3. + strain[]*(2.*dx (h) + dx (zb)));
      double from_bend = h[]*dx (bend)/2. + bend[]*(dx (h) + dx (zb));
      source.x[] = h[]*(G/alpha_d*dx (eta) + from_strain + from_bend);
    }
}

static double update_green_naghdi (scalar * evolving, scalar * updates, double dtmax)
{
  double step = update_saint_venant (evolving, updates, dtmax);
  scalar depth = evolving[0], wet[];
  vector source[], hu_rate = tegu_vector_of (updates + 1);
  tegu_dispersion_source (depth, tegu_vector_of (evolving + 1), source);
  foreach()
    wet[] = depth[] > dry;
  restriction ({depth, zb, wet});
  TeguDispersion problem = {depth, wet};
  mgD = mg_solve ((scalar *){D}, (scalar *){source}, tegu_dispersion_residual,
                  tegu_dispersion_sweep, &problem, mgD.nrelax);
  foreach() {
    bool unbroken = fmax (fabs (dx (eta)), fabs (dy (eta))) < breaking;
    foreach_dimension()
      if (unbroken && tegu_wet_along_x (wet))
        hu_rate.x[] += depth[]*(G/alpha_d*dx (eta) - D.x[]);
  }
  return step;
}
