/**
# Layers in the Saint-Venant equations

[saint-venant.h](saint-venant.h) includes this header. With `nl` above 1, layer $k$ always holds the
share `layer[k]` of the depth, and has a velocity of its own, `ul[k]`; `u` is the lowest. To keep
their shares, the layers exchange water, which takes its momentum along. `wl[k]` is the vertical
velocity at the top of layer $k$, for all but the highest.

With a viscosity `nu`, the velocity diffuses along the vertical, with
$$ \partial_z u = \dot u_t \text{ at the surface}, \qquad
   u = u_b + \lambda_b \, \partial_z u \text{ on the bed}. $$
The scalars `dut`, `u_b` and `lambda_b` are zero by default, and apply to both components. A single
layer has no viscosity.

Reference: Audusse, Bristeau, Perthame and Sainte-Marie (2011), ESAIM: M2AN 45, 169--200. */

vector * ul;
scalar * wl;
double * layer;
double nu;
(const) scalar dut[] = 0.;
(const) scalar u_b[] = 0.;
(const) scalar lambda_b[] = 0.;

attribute {
  int l; // the layer of a velocity, for use in its boundary conditions
}

static void tegu_create_layers (void)
{
  if (nl < 1) {
    fprintf (stderr, "tegu: error: nl is %d, but there must be at least one layer\n", nl);
    exit (1);
  }
  layer = qmalloc (nl, double);
  for (int k = 0; k < nl; k++)
    layer[k] = 1./nl;
  ul = vectors_append (NULL, u);
  for (int k = 1; k < nl; k++) {
    char name[16];
    snprintf (name, sizeof name, "w%d", k);
    scalar rise = new_scalar (name);
    name[0] = 'u';
    vector velocity = new_vector (name);
    for (scalar s in {rise, velocity})
      s.l = k;
    wl = list_append (wl, rise);
    ul = vectors_append (ul, velocity);
  }
}

static void tegu_forget_layers (void)
{
  if (wl)
    delete (wl), delete ((scalar *) (ul + 1));
  free (wl), free (ul), free (layer);
  wl = NULL, ul = NULL, layer = NULL;
}

/**
A backward Euler step for a column of depth `h`. The tridiagonal system is solved from the bed up:
the layers below an interface act on it like one layer of thickness `inertia`. */

void vertical_viscosity (Point point, double h, vector * ul, double dt)
{
  if (nu == 0.)
    return;
  double spread = 2.*nu*dt, drag = spread/(h*layer[0] + 2.*lambda_b[]);
  foreach_dimension() {
    double inertia = drag, content = drag*u_b[], value[nl], pull[nl];
    int k = 0;
    for (vector v in ul) {
      bool highest = k == nl - 1;
      double link = highest ? 0. : spread/(h*(layer[k] + layer[k+1]));
      inertia += h*layer[k];
      content += h*layer[k]*v.x[] + (highest ? nu*dt*dut[] : 0.);
      value[k] = content/(inertia + link), pull[k] = link/(inertia + link);
      inertia *= pull[k], content *= pull[k];
      k++;
    }
    for (k = nl - 2; k >= 0; k--)
      value[k] += pull[k]*value[k+1];
    k = 0;
    for (vector v in ul)
      v.x[] = value[k++];
  }
}

/**
On entry, each layer has the rate at which the depth would grow if all moved like it: the highest
in `depth_rate`, and the others in `wl`. Their mean is the true rate, and what a layer lacks of it
comes down from above. */

static void tegu_exchange_between_layers (vector * velocities, vector * rates, scalar depth_rate)
{
  foreach() {
    double mean = layer[nl-1]*depth_rate[], sinking = 0., share_below = 0.;
    int k = 0;
    for (scalar own_rate in wl)
      mean += layer[k++]*own_rate[];
    depth_rate[] = mean;
    k = 0;
    for (scalar w in wl) {
      vector lower = velocities[k], upper = velocities[k+1];
      vector lower_rate = rates[k], upper_rate = rates[k+1];
      sinking += layer[k]*(mean - w[]);
      share_below += layer[k];
      double rise = share_below*mean - sinking;
      foreach_dimension() {
        double carried = sinking < 0. ? lower.x[] : upper.x[];
        lower_rate.x[] += sinking*carried/layer[k];
        upper_rate.x[] -= sinking*carried/layer[k+1];
        rise += carried*(zb[1] - zb[-1] + share_below*(h[1] - h[-1]))/(2.*Delta);
      }
      w[] = rise;
      k++;
    }
  }
}
