// Calls the released functions of these headers, by position and by the names of their parameters.
#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "tension.h"
#include "reduced.h"
#include "contact.h"
#include "navier-stokes/conserving.h"
#include "navier-stokes/perfs.h"
#include "tracer.h"
#include "diffusion.h"
#include "lambda2.h"
#include "tag.h"

bool call_interfacial (Point point, scalar c)
{ return interfacial (point, c); }

double call_height_curvature (Point point, scalar c, vector h)
{ return height_curvature (point, c, h); }

coord call_height_normal (Point point, scalar c, vector h)
{ return height_normal (point, c, h); }

double call_height_curvature_fit (Point point, scalar c, vector h)
{ return height_curvature_fit (point, c, h); }

double call_centroids_curvature_fit (Point point, scalar c)
{ return centroids_curvature_fit (point, c); }

cstats call_curvature (scalar c, scalar kappa, double sigma, bool add)
{
  curvature (c, kappa);
  curvature (c = c, kappa = kappa, sigma = sigma, add = add);
  return curvature (c, kappa, sigma, add);
}

void call_position (scalar f, scalar pos, coord G, coord Z, bool add)
{
  position (f, pos);
  position (f = f, pos = pos, G = G, Z = Z, add = add);
  position (f, pos, G, Z, add);
}

void call_vof_advection (scalar * interfaces, int i)
{ vof_advection (interfaces, i); }

int call_orientation (double H)
{ return orientation (H); }

double call_height (double H)
{ return height (H); }

void call_heights (scalar c, vector h)
{ heights (c, h); }

void call_parabola_fit_init (ParabolaFit * p, coord o, coord m)
{ parabola_fit_init (p, o, m); }

void call_parabola_fit_add (ParabolaFit * p, coord position, double weight)
{ parabola_fit_add (p, position, weight); }

double call_parabola_fit_solve (ParabolaFit * p)
{ return parabola_fit_solve (p); }

void call_fractions (vertex scalar Phi, scalar c, face vector s, double val)
{
  fractions (Phi, c);
  fractions (Phi = Phi, c = c, s = s, val = val);
  fractions (Phi, c, s, val);
}

coord call_facet_normal (Point point, scalar c, face vector s)
{ return facet_normal (point, c, s); }

void call_reconstruction (const scalar c, vector n, scalar alpha)
{ reconstruction (c, n, alpha); }

void call_face_fraction (scalar c, face vector s)
{ face_fraction (c, s); }

void call_fraction_refine (Point point, scalar c)
{ fraction_refine (point, c); }

double call_interface_area (scalar c)
{ return interface_area (c); }

void call_output_facets (scalar c, FILE * fp, face vector s)
{
  output_facets (c);
  output_facets (c = c, fp = fp, s = s);
  output_facets (c, fp, s);
}

double call_timestep (const face vector u, double dtmax)
{ return timestep (u, dtmax); }

mgstats call_poisson (scalar a, scalar b, (const) face vector alpha, (const) scalar lambda,
    double tolerance, int nrelax, int minlevel, scalar * res)
{
  poisson (a, b);
  poisson (a = a, b = b, alpha = alpha, lambda = lambda, tolerance = tolerance, nrelax = nrelax,
    minlevel = minlevel, res = res);
  return poisson (a, b, alpha, lambda, tolerance, nrelax, minlevel, res);
}

mgstats call_project (face vector uf, scalar p, (const) face vector alpha, double dt, int nrelax)
{
  project (uf, p);
  project (uf = uf, p = p, alpha = alpha, dt = dt, nrelax = nrelax);
  return project (uf, p, alpha, dt, nrelax);
}

void call_prediction (void)
{ prediction (); }

void call_centered_gradient (scalar p, vector g)
{ centered_gradient (p, g); }

double call_line_area (double nx, double ny, double alpha)
{ return line_area (nx, ny, alpha); }

double call_line_alpha (double c, coord n)
{ return line_alpha (c, n); }

double call_line_length_center (coord m, double alpha, coord * p)
{ return line_length_center (m, alpha, p); }

void call_line_center (coord m, double alpha, double a, coord * p)
{ line_center (m, alpha, a, p); }

double call_plane_volume (coord n, double alpha)
{ return plane_volume (n, alpha); }

int call_facets (coord n, double alpha, coord p[2])
{ return facets (n, alpha, p); }

double call_plane_alpha (double c, coord n)
{ return plane_alpha (c, n); }

double call_plane_area_center (coord m, double alpha, coord * p)
{ return plane_area_center (m, alpha, p); }

void call_plane_center (coord m, double alpha, double a, coord * p)
{ plane_center (m, alpha, a, p); }

double call_rectangle_fraction (coord n, double alpha, coord a, coord b)
{ return rectangle_fraction (n, alpha, a, b); }

mgstats call_diffusion (scalar f, double dt, (const) face vector D, (const) scalar r,
    (const) scalar beta, (const) scalar theta)
{
  diffusion (f, dt);
  diffusion (f = f, dt = dt, D = D, r = r, beta = beta, theta = theta);
  return diffusion (f, dt, D, r, beta, theta);
}

void call_eigenvalues (double a[dimension][dimension], double d[dimension],
    double v[dimension][dimension])
{ eigenvalues (a, d, v); }

void call_lambda2 (const vector u, scalar l2)
{ lambda2 (u, l2); }

int call_tag (scalar t)
{ return tag (t); }

void call_remove_droplets (scalar f, int minsize, double threshold, bool bubbles)
{
  remove_droplets (f);
  remove_droplets (f = f, minsize = minsize, threshold = threshold, bubbles = bubbles);
  remove_droplets (f, minsize, threshold, bubbles);
}

mgstats call_viscosity (vector u, (const) face vector mu, (const) scalar rho, double dt,
    int nrelax, scalar * res)
{
  viscosity (u, mu, rho, dt);
  viscosity (u = u, mu = mu, rho = rho, dt = dt, nrelax = nrelax, res = res);
  return viscosity (u, mu, rho, dt, nrelax, res);
}

mgstats call_viscosity_explicit (vector u, (const) face vector mu, (const) scalar rho, double dt)
{ return viscosity_explicit (u, mu, rho, dt); }

coord call_youngs_normal (Point point, scalar c)
{ return youngs_normal (point, c); }

coord call_mycs (Point point, scalar c)
{ return mycs (point, c); }

void call_tracer_fluxes (scalar f, face vector uf, face vector flux, double dt, (const) scalar src)
{ tracer_fluxes (f, uf, flux, dt, src); }

void call_advection (scalar * tracers, face vector u, double dt, scalar * src)
{
  advection (tracers, u, dt);
  advection (tracers = tracers, u = u, dt = dt, src = src);
  advection (tracers, u, dt, src);
}

scalar * tracers = NULL;
vector h[];
h.t[bottom] = contact_angle (pi/3.);

mgstats call_mg_solve (scalar * a, scalar * b,
    double (* residual) (scalar *, scalar *, scalar *, void *),
    void (* relax) (scalar *, scalar *, int, void *))
{
  mg_solve (a, b, residual, relax);
  return mg_solve (a, b, residual, relax, data = NULL, nrelax = 4, res = NULL, minlevel = 0,
                   tolerance = TOLERANCE);
}

double use_settings (scalar c, face vector s, mgstats solve)
{
  fraction (f, 0.1 - sq (x) - sq (y));
  solid (c, s, x - y);
  correction (dt);
  rho1 = rho2 = mu1 = mu2 = f.sigma = G.y = DT = CFL = TOLERANCE = 1.;
  NITERMIN = NITERMAX = 1, stokes = true;
  f.height = h, f.tracers = interfaces, f.phi = c;
  mu = alpha = a = s, rho = c;
  return solve.i + solve.resb + solve.resa + solve.sum + solve.nrelax + solve.minlevel;
}

int main (void) {}
