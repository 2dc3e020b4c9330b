/**
# Values on the faces of layers

Part of [hydro.h](../../layered/hydro.h). Each function works on the layer `point.l`, and a face
`i` is the low (0) or the high (1) one of the cell. */

/**
The velocity on a face is the mean of those of the wet cells, weighted by their thickness. */

foreach_dimension()
static inline double tegu_face_velocity_x (Point point)
{
  double behind = h[-1] > dry ? h[-1] : 0., ahead = h[] > dry ? h[] : 0.;
  return behind + ahead > 0. ? (behind*u.x[-1] + ahead*u.x[])/(behind + ahead) : 0.;
}

/**
The way back: the value in a cell of a face field that holds the thickness as a factor. */

foreach_dimension()
static inline double tegu_centred_x (Point point, face vector weighted, face vector thickness)
{
  return (weighted.x[] + weighted.x[1])/(thickness.x[] + thickness.x[1] + dry);
}

/**
The value of `s` on a face after half a step, from the limited slope of the cell that the flow
leaves. `courant` is the signed number of cells that the flow crosses in a whole step. */

foreach_dimension()
static inline double tegu_upwind_value_x (Point point, scalar s, double courant)
{
  bool forward = courant > 0.;
  double here = forward ? s[-1] : s[];
  double change = tegu_slope (s, forward ? s[-2] : s[-1], here, forward ? s[] : s[1]);
  return here + ((forward ? 1. : -1.) - courant)*change/2.;
}

/**
What the implicit solvers need to know of the water, taken along with the step so that they need not
wait for it. Lengths along the surface are counted in the finest cells. */

static struct {
  double mean_depth;
  double aspect; // the largest square of the depth, in cells
  double speed;  // the largest square of a long wave's speed, in cells
} tegu_water;

/**
Sets `hf`, `hu` and `ha`, and returns the longest stable step up to `limit`. Next to a dry cell the
bed is taken as a stair, and only the water above the stair can flow. Without the hydrostatic
assumption, the shortest waves are slower than $\sqrt{g H}$. */

static double tegu_fill_layer_faces (double step, double limit)
{
  double pace = 0., water = 0., area = 0., aspect = 0., speed = 0.;
  foreach_face (reduction(max:pace) reduction(+:water) reduction(+:area)
                reduction(max:aspect) reduction(max:speed)) {
    double push = a_baro (eta_r, 0), behind = 0., ahead = 0., depth = 0., fastest = 0.;
    foreach_layer() {
      behind += h[-1], ahead += h[];
      double velocity = tegu_face_velocity_x (point);
      double thickness =
        behind <= dry ? fmax (fmin (zb[] + ahead - zb[-1], h[]), 0.) :
        ahead <= dry ? fmax (fmin (zb[-1] + behind - zb[], h[-1]), 0.) :
        tegu_upwind_value_x (point, h, step*velocity/Delta);
      double section = fm.x[]*thickness;
      hf.x[] = section, hu.x[] = section*velocity, ha.x[] = section*push;
      depth += thickness;
      fastest = fmax (fastest, fabs (velocity));
    }
    if (depth > dry) {
      double celerity = sqrt (G*(hydrostatic ? depth : Delta*tanh (depth/Delta)));
      double per_cell = fm.x[]/(fmin (cm[-1], cm[])*Delta), finer = 1 << (depth() - level);
      pace = fmax (pace, (fastest/CFL + celerity/CFL_H)*per_cell);
      aspect = fmax (aspect, sq (depth*per_cell*finer));
      double pull = G*gmetric (0)/Delta; // of a unit step in the surface; `a_baro` may add to it
      diagonalize (eta_r)
        pull = fmax (pull, - a_baro (eta_r, 0));
      speed = fmax (speed, pull*depth*per_cell*sq (finer));
    }
    water += dv()*depth, area += dv();
  }
  tegu_water.mean_depth = water/area, tegu_water.aspect = aspect, tegu_water.speed = speed;
  return pace*limit <= 1. ? limit : 1./pace;
}

/**
## The force of a pressure

A pressure $\phi$ is stored at the bottom of each layer, and is zero at the surface. Its horizontal
force on a layer is $- \nabla(h \phi) + [\phi \nabla z]$, where the brackets are the jump from the
bottom of the layer to its top. The slopes of the interfaces are capped at `max_slope`, which is
30 degrees by default. */

double max_slope = 0.577350269189626;

#define slope_limited(slope) fmax (fmin (slope, max_slope), - max_slope)

typedef struct {
  double weight;      // turns the sums below into a force, and is zero between dry cells
  double bottom, top; // how far the two interfaces rise across the face
} TeguLayerFace;

/**
`rise` is the uncapped rise of the layer's bottom, and becomes that of the next layer's. */

foreach_dimension()
static inline TeguLayerFace tegu_layer_face_x (Point point, int i, double * rise)
{
  double both = h[i-1] + h[i], cap = max_slope*Delta, below = *rise;
  *rise += h[i] - h[i-1];
  TeguLayerFace shape = {both > dry ? gmetric (i)*hf.x[i]/(Delta*both) : 0.,
                         fmax (fmin (below, cap), - cap), fmax (fmin (*rise, cap), - cap)};
  return shape;
}

foreach_dimension()
static inline double tegu_pressure_force_x (Point point, scalar phi, int i, TeguLayerFace shape)
{
  double force = (h[i-1] - shape.bottom)*phi[i-1] - (h[i] + shape.bottom)*phi[i];
  if (point.l < nl - 1)
    force += (h[i-1] + shape.top)*phi[i-1,0,1] - (h[i] - shape.top)*phi[i,0,1];
  return shape.weight*force;
}

/**
Runs `code` for each layer, with the force of `phi` on face `i` in a variable named `force`. */

#define hpg(force, phi, i, code)                                                               \
  do {                                                                                         \
    double tegu_rise = zb[i] - zb[i-1];                                                        \
    foreach_layer() {                                                                          \
      double force = tegu_pressure_force_x (point, phi, i,                                     \
                                            tegu_layer_face_x (point, i, &tegu_rise));         \
      code;                                                                                    \
    }                                                                                          \
  } while (false)

/**
Adds to `ha` the force of the weight of the layers, whose relative excess of density is given by an
expression. */

macro tegu_add_buoyancy (double excess)
{
  {
    scalar load = new scalar[nl];
    foreach() {
      double above = 0.;
      for (int from_top = 1; from_top <= nl; from_top++) {
        point.l = nl - from_top;
        above += G*excess*h[];
        load[] = above;
      }
      point.l = 0;
    }
    foreach_face()
      hpg (force, load, 0, ha.x[] += force);
    delete ({load});
  }
}

/**
## The vertical velocity of hydrostatic flow

Stores in `w` the value at the top of each layer that makes
$\nabla\cdot(h u) + [w - u \cdot \nabla z]$ vanish. `hu` and `hf` exist from the event `face_fields`
until `update_eta`. */

void vertical_velocity (scalar w, face vector hu, face vector hf)
{
  foreach() {
    coord rise;
    foreach_dimension()
      rise.x = zb[1] - zb[-1];
    double outflow = 0.;
    foreach_layer() {
      double lift = 0.;
      foreach_dimension() {
        rise.x += h[1] - h[-1];
        lift += tegu_centred_x (point, hu, hf)*rise.x*(fm.x[] + fm.x[1])/4.;
        outflow += hu.x[1] - hu.x[];
      }
      w[] = (lift - outflow)/(cm[]*Delta);
    }
  }
}
