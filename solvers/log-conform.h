/**
# Viscoelastic fluids, by the logarithm of the conformation

Included after [navier-stokes/centered.h](navier-stokes/centered.h), this adds the force
$\nabla\cdot\tau_p$ of dissolved polymers. With the viscosity `mup`, the relaxation time `lambda` and
$L_{ij} = \partial_j u_i$, their conformation $A$ obeys
$$ \partial_t A + u\cdot\nabla A = L A + A L^T - \frac{\eta_r (\nu_r A - I)}{\lambda}, \qquad
   \tau_p = \frac{\mu_p}{\lambda} \eta_s (\nu_s A - I). $$
All $\nu$ and $\eta$ are 1 in an Oldroyd-B fluid. For another model, the functions `f_r` and `f_s`
give them from the trace of $A$, which is then kept in `trA`.

$A$ can grow exponentially, which polynomials follow badly, so the step works on $\Psi = \log A$:

1. Stretching, explicit. In the axes of $A$, whose eigenvalues are $A_i$,
   $$ \partial_t \Psi_{ij} = (L_{ij} A_j + L_{ji} A_i) \frac{\log A_i - \log A_j}{A_i - A_j}. $$
2. [Advection](bcg.h) of $\Psi$.
3. Relaxation of $A = \exp \Psi$, exact for the trace at the start of the step.

This keeps $A$ positive, and is first order in time and second order in space. Where `lambda` is 0
the polymers are Newtonian, $\tau_p = \mu_p (L + L^T)$, and explicit. With [axi.h](axi.h) the hoop
stress is `tau_qq`. Between steps only $\tau_p$ is stored, so the eigenvalues of $A$ must lie within
a ratio that the precision can hold.

References: Fattal and Kupferman (2004), J. Non-Newtonian Fluid Mech. 123, 281--285; López-Herrera,
Popinet and Castrejón-Pita (2019), J. Non-Newtonian Fluid Mech. 264, 144--158. */

#if dimension == 1
# error "log-conform.h needs a grid of two or three dimensions"
#endif

#include "bcg.h"
#include "support/forces.h"
#include "support/symmetric.h"

(const) scalar lambda[] = 1., mup[] = 1., trA[] = 0.;
void (* f_s) (double trace, double * nu, double * eta) = NULL;
void (* f_r) (double trace, double * nu, double * eta) = NULL;

symmetric tensor tau_p[];
#if AXI
scalar tau_qq[];
# define TEGU_STRESSES tau_p.x.x, tau_p.x.y, tau_p.y.y, tau_qq
#elif dimension == 2
# define TEGU_STRESSES tau_p.x.x, tau_p.x.y, tau_p.y.y
#else
# define TEGU_STRESSES tau_p.x.x, tau_p.x.y, tau_p.x.z, tau_p.y.y, tau_p.y.z, tau_p.z.z
#endif

/**
Each component has no gradient across a side, as a plain scalar. Set other conditions in `init`. */

event defaults (i = 0)
{
  if (f_r || f_s) {
    trA = new scalar;
    reset ({trA}, 0.);
  }
  reset ({TEGU_STRESSES}, 0.);
  for (scalar s in {TEGU_STRESSES}) {
    s.v.x.i = -1;
    for (int side = 0; side < 2*dimension; side++)
      if (s.boundary[side] != periodic_bc)
        s.boundary[side] = s.boundary_homogeneous[side] = symmetry;
  }
#if AXI
  scalar shear = tau_p.x.y;
  shear[bottom] = dirichlet (0.);
#endif
}

typedef struct {
  double nu, eta;
} TeguPolymerLaw;

static inline TeguPolymerLaw tegu_polymer_law (void (* model) (double, double *, double *),
                                               double trace)
{
  TeguPolymerLaw law = {1., 1.};
  if (model)
    model (trace, &law.nu, &law.eta);
  return law;
}

/**
## From the stress to a stretched $\Psi$, in the same fields */

// (log a - log b)/(a - b), without cancellation when the two are close.
static inline double tegu_slope_of_log (double a, double b)
{
  double least = fmin (a, b), gap = fabs (a - b);
  return gap > 0. ? log1p (gap/least)/gap : 1./least;
}

static inline void tegu_stretch_polymers (Point point)
{
  TeguPolymerLaw law = tegu_polymer_law (f_s, trA[]);
  double compliance = mup[] != 0. ? lambda[]/(mup[]*law.eta) : 0.;
  TeguSpectrum A = tegu_spectrum (tegu_read_symmetric (point, tau_p));
  tegu_each_axis (k)
    A.values[k] = (1. + compliance*A.values[k])/law.nu;

  TeguMatrix L = tegu_turned (tegu_vector_gradient (point, u), tegu_transposed (A.axes)), psi;
  tegu_each_axis (i) {
    psi.m[i][i] = log (A.values[i]) + 2.*dt*L.m[i][i];
    for (int j = 0; j < i; j++)
      psi.m[i][j] = psi.m[j][i] = dt*(L.m[i][j]*A.values[j] + L.m[j][i]*A.values[i])*
        tegu_slope_of_log (A.values[i], A.values[j]);
  }
  tegu_write_symmetric (point, tau_p, tegu_turned (psi, A.axes));
#if AXI
  tau_qq[] = log ((1. + compliance*tau_qq[])/law.nu) + 2.*dt*u.y[]/y;
#endif
}

/**
## From $\Psi$ to the relaxed stress */

static inline void tegu_relax_polymers (Point point)
{
  TeguPolymerLaw law = tegu_polymer_law (f_r, trA[]);
  double kept = exp (- law.eta*law.nu*dt/lambda[]), at_rest = (1. - kept)/law.nu, trace = 0.;
  TeguSpectrum A = tegu_spectrum (tegu_read_symmetric (point, tau_p));
  tegu_each_axis (k)
    trace += A.values[k] = at_rest + kept*exp (A.values[k]);
#if AXI
  double hoop = at_rest + kept*exp (tau_qq[]);
  trace += hoop;
#endif
  scalar stored = trA;
  if (f_r || f_s)
    stored[] = trace;

  law = tegu_polymer_law (f_s, trace);
  double modulus = law.eta*mup[]/lambda[];
  tegu_each_axis (k)
    A.values[k] = modulus*(law.nu*A.values[k] - 1.);
  tegu_write_symmetric (point, tau_p, tegu_matrix_of (A));
#if AXI
  tau_qq[] = modulus*(law.nu*hoop - 1.);
#endif
}

static inline void tegu_newtonian_polymers (Point point)
{
  TeguMatrix L = tegu_vector_gradient (point, u), stress;
  tegu_each_axis (i)
    tegu_each_axis (j)
      stress.m[i][j] = mup[]*(L.m[i][j] + L.m[j][i]);
  tegu_write_symmetric (point, tau_p, stress);
#if AXI
  tau_qq[] = mup[]*2.*u.y[]/y;
#endif
}

event tracer_advection (i++)
{
  foreach()
    if (lambda[] != 0.)
      tegu_stretch_polymers (point);
    else
      for (scalar s in {TEGU_STRESSES})
        s[] = 0.;
  advection ({TEGU_STRESSES}, uf, dt);
  foreach()
    if (lambda[] != 0.)
      tegu_relax_polymers (point);
    else
      tegu_newtonian_polymers (point);
}

/**
## The force

On a face, the derivative of a shear stress along the face is the mean of those in its two cells. */

#define tegu_weighed_mean(s, ...) \
  ((cm[-1,__VA_ARGS__]*s[-1,__VA_ARGS__] + cm[0,__VA_ARGS__]*s[0,__VA_ARGS__])/2.)

event acceleration (i++)
{
  face vector total = a;
  foreach_face()
    if (fm.x[] > 1e-20) {
      double change = cm[]*tau_p.x.x[] - cm[-1]*tau_p.x.x[-1];
      change += (tegu_weighed_mean (tau_p.x.y, 1) - tegu_weighed_mean (tau_p.x.y, -1))/2.;
#if dimension > 2
      change += (tegu_weighed_mean (tau_p.x.z, 0, 1) - tegu_weighed_mean (tau_p.x.z, 0, -1))/2.;
#endif
      total.x[] += alpha.x[]/fm.x[]*change/(fm.x[]*Delta);
    }
#if AXI
  foreach_face (y)
    if (y > 0.)
      total.y[] -= alpha.y[]/y*(tau_qq[0,-1] + tau_qq[])/(2.*y);
#endif
}

#undef tegu_weighed_mean
