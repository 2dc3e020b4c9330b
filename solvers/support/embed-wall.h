/**
# The surface of a solid */

#include "embed-cells.h"

/**
## Geometry

Gives the middle `p` of a cut cell's facet, in cells from its centre, and the unit normal `n`, out
of the fluid. Returns the facet's area, in units of a face's. */

static inline double embed_geometry (Point point, coord * p, coord * n)
{
  coord normal = facet_normal (point, cs, fs);
  double area = plane_area_center (normal, plane_alpha (cs[], normal), p);
  normalize (&normal);
  *n = normal;
  return area;
}

/**
Moves a position from the centre of the cell to the middle of its facet, if it has one, and returns
that area. `embed_pos()` does so with `x`, `y` and `z`. */

static inline double embed_area_center (Point point, double * px, double * py, double * pz)
{
  if (!tegu_is_cut (cs[]))
    return 0.;
  coord middle, n;
  double area = embed_geometry (point, &middle, &n);
  *px += Delta*middle.x, *py += Delta*middle.y, *pz += Delta*middle.z;
  return area;
}

#define embed_pos() embed_area_center (point, &x, &y, &z)

/**
The value of `s` at `p`, in cells from the centre. It is multilinear if the cells around `p` all
hold fluid, and otherwise follows a one-sided slope along each direction. */

double embed_interpolate (Point point, scalar s, coord p)
{
  int way[3] = {sign (p.x), sign (p.y), dimension > 2 ? sign (p.z) : 0};
  double reach[3] = {fabs (p.x), fabs (p.y), dimension > 2 ? fabs (p.z) : 0.}, blend = 0.;
  bool surrounded = true;
  for (int corner = 0; corner < 1 << dimension; corner++) {
    int at[3];
    double weight = 1.;
    for (int axis = 0; axis < 3; axis++) {
      bool far = corner >> axis & 1;
      at[axis] = far ? way[axis] : 0, weight *= far ? reach[axis] : 1. - reach[axis];
    }
    if (corner == 0 || cs[at[0],at[1],at[2]] != 0.)
      blend += weight*s[at[0],at[1],at[2]];
    else
      surrounded = false;
  }
  if (surrounded)
    return blend;
  double value = s[];
  foreach_dimension() {
    bool above = cs[1] != 0. && (p.x > 0. || cs[-1] == 0.);
    value += p.x*(above ? s[1] - s[] : cs[-1] != 0. ? s[] - s[-1] : 0.);
  }
  return value;
}

/**
## The normal derivative, from a value on the surface

A ray leaves the facet along the normal, into the fluid. Along the direction nearest to it, it
crosses the centres of the next two layers of cells. Each crossing gets a value from the parabolas
through three cells a side of its layer, and a parabola along the ray then gives the derivative. The
cut cell's own value is not used, since its centre may be arbitrarily near the surface. */

// The weight of the cell at `m` (-1, 0 or 1) in a parabola's value at `position`.
static inline double tegu_parabola_weight (int m, double position)
{
  return m ? position*(position + m)/2. : 1. - sq (position);
}

// With four arguments, quadratic() is that parabola through the values at -1, 0 and 1. With three it
// stays the core's function.
static inline double tegu_parabola (double position, double low, double middle, double high)
{
  return tegu_parabola_weight (-1, position)*low + tegu_parabola_weight (0, position)*middle +
    tegu_parabola_weight (1, position)*high;
}

#define tegu_fifth(a, b, c, d, chosen, ...) chosen
#define quadratic(...) tegu_fifth (__VA_ARGS__, tegu_parabola, quadratic, 0) (__VA_ARGS__)

static inline int tegu_nearest_row (double position)
{
  return (position > 0.5) - (position < -0.5);
}

/**
Where the ray crosses a layer, along the two other directions, and the weight of that value. */

typedef struct {
  double row, column, weight;
} TeguRayPoint;

/**
All that the derivative needs of the geometry, so that several fields can share it. */

typedef struct {
  int axis, way, layers; // it follows that direction, forwards (1) or backwards (-1)
  TeguRayPoint near, far;
} TeguRay;

// Whether fluid joins the cells around a crossing of the layer `i`. No test waits for another,
// since a GPU would then read the values one after the other.
foreach_dimension()
static inline bool tegu_is_joined_x (Point point, scalar c, int i, TeguRayPoint at)
{
  int j = tegu_nearest_row (at.row), k = dimension == 3 ? tegu_nearest_row (at.column) : 0;
  NOT_UNUSED (k);
  int closed = fs.x[i + (i < 0),j,k] == 0.;
  for (int m = 2 - dimension; m <= dimension - 2; m++) {
    closed += (fs.y[i,j,k + m] == 0.) + (fs.y[i,j + 1,k + m] == 0.);
#if dimension == 3
    closed += (fs.z[i,j + m,k] == 0.) + (fs.z[i,j + m,k + 1] == 0.);
#endif
    for (int row = -1; row <= 1; row++)
      closed += c[i,j + row,k + m] == 0.;
  }
  return !closed;
}

foreach_dimension()
static inline TeguRay tegu_ray_x (Point point, scalar c, coord n, coord p)
{
  const ivec axis = avector (0, 1, 2);
  TeguRay ray = {axis.x, n.x < 0. ? 1 : -1, 0, {0., 0., 0.}, {0., 0., 0.}};
  const double first = (p.x - ray.way)/n.x, second = (p.x - 2*ray.way)/n.x;
  ray.near.row = p.y - first*n.y, ray.far.row = p.y - second*n.y;
#if dimension == 3
  ray.near.column = p.z - first*n.z, ray.far.column = p.z - second*n.z;
#endif
  int closed = 0;
  foreach_dimension()
    closed += (n.x < 0. ? fs.x[1] : fs.x[]) == 0.;
  if (!closed && tegu_is_joined_x (point, c, ray.way, ray.near))
    ray.layers = 1 + tegu_is_joined_x (point, c, 2*ray.way, ray.far);
  // Without a layer, the derivative falls back on the cell's own value.
  ray.near.weight = 1./(Delta*(ray.layers ? first : fmax (fabs (p.x/n.x), 1e-3)));
  if (ray.layers == 2) {
    ray.near.weight *= second/(second - first);
    ray.far.weight = - first/(Delta*second*(second - first));
  }
  return ray;
}

static inline TeguRay tegu_ray (Point point, scalar c, coord n, coord p)
{
  double largest = 0.;
  foreach_dimension()
    largest = fmax (largest, fabs (n.x));
  foreach_dimension()
    if (fabs (n.x) == largest)
      return tegu_ray_x (point, c, n, p);
  return (TeguRay){0, 1, 0, {0., 0., 0.}, {0., 0., 0.}};
}

// The value of `s` at a crossing of the layer `i`. One text serves all directions, so that the
// threads of a GPU do not take turns.
static inline double tegu_value_at (Point point, scalar s, int axis, int i, TeguRayPoint at)
{
  const int middle = tegu_nearest_row (at.row), centre = tegu_nearest_row (at.column);
  double value = 0.;
  for (int m = 2 - dimension; m <= dimension - 2; m++)
    for (int row = -1; row <= 1; row++) {
      const int j = middle + row;
      const double weight = tegu_parabola_weight (row, at.row - middle);
#if dimension == 3
      const int k = centre + m;
      value += weight*tegu_parabola_weight (m, at.column - centre)*
        s[axis == 0 ? i : axis == 1 ? k : j, axis == 0 ? j : axis == 1 ? i : k,
          axis == 0 ? k : axis == 1 ? j : i];
#else
      NOT_UNUSED (centre);
      value += weight*s[axis ? j : i, axis ? i : j];
#endif
    }
  return value;
}

static inline double tegu_ray_derivative (Point point, scalar s, TeguRay ray, double given,
                                          double * own)
{
  *own = ray.layers ? 0. : - ray.near.weight;
  if (!ray.layers)
    return given*ray.near.weight;
  double slope = ray.near.weight*(given - tegu_value_at (point, s, ray.axis, ray.way, ray.near));
  if (ray.layers == 2)
    slope += ray.far.weight*(given - tegu_value_at (point, s, ray.axis, 2*ray.way, ray.far));
  return slope;
}

/**
The derivative of `s` along the unit normal `n`, where it has the value `bc` at `p`, is the result
plus `coef` times `s[]`. */

double dirichlet_gradient (Point point, scalar s, scalar cs, coord n, coord p, double bc,
                           double * coef)
{
  return tegu_ray_derivative (point, s, tegu_ray (point, cs, n, p), bc, coef);
}

/**
## Diffusion through the surface

A metric sets this to the factor by which it stretches a facet whose middle is at `p`. */

double (* metric_embed_factor) (Point point, coord p) = NULL;

/**
`embed_flux()` is a [TeguWallFlux](embed-cells.h). It comes in two parts, so that the unknowns of a cell can share
the first. */

typedef struct {
  double conductance; // 0 in a cell without a facet
  TeguRay ray;
} TeguWall;

static inline TeguWall tegu_wall (Point point, face vector mu)
{
  TeguWall wall = {0., {0, 1, 0, {0., 0., 0.}, {0., 0., 0.}}};
  if (tegu_is_cut (cs[])) {
    coord middle, n;
    wall.conductance = embed_geometry (point, &middle, &n)*tegu_cell_coefficient (point, mu)/Delta;
    if (metric_embed_factor)
      wall.conductance *= metric_embed_factor (point, middle);
    wall.ray = tegu_ray (point, cs, n, middle);
  }
  return wall;
}

static inline double tegu_wall_flux (Point point, scalar s, TeguWall wall, double * val)
{
  *val = 0.;
  if (wall.conductance == 0.)
    return 0.;
  bool is_value = false;
  double derivative = s.boundary[embed] (point, point, s, &is_value), own = 0.;
  if (is_value)
    derivative = tegu_ray_derivative (point, s, wall.ray, derivative, &own);
  *val = - wall.conductance*derivative;
  return - wall.conductance*own;
}

double embed_flux (Point point, scalar s, face vector mu, double * val)
{
  return tegu_wall_flux (point, s, tegu_wall (point, mu), val);
}

/**
## Forces

The derivative of a velocity along the normal `n`, at the point `p` of the surface. */

static inline coord embed_gradient (Point point, vector u, coord p, coord n)
{
  coord derivative = {0., 0., 0.};
  foreach_dimension() {
    scalar s = u.x;
    bool is_value = false;
    double own = 0., given = s.boundary[embed] (point, point, s, &is_value);
    derivative.x = is_value ? dirichlet_gradient (point, s, cs, n, p, given, &own) : given;
    derivative.x += own*s[];
  }
  return derivative;
}

/**
The force of the fluid on all solids, from the pressure and from the viscous stress. On a surface
along which the velocity does not vary, $\nabla u = \partial_n u \otimes n$, so
$$ F_p = \int p \, n \, dS, \qquad
   F_\mu = - \int \mu \, [\partial_n u + (n \cdot \partial_n u) \, n] \, dS. $$
$dS$ is the area in the grid's own space, without a metric. */

void embed_force (scalar p, vector u, face vector mu, coord * Fp, coord * Fmu)
{
  coord push = {0., 0., 0.}, friction = {0., 0., 0.};
  bool viscous = !is_constant (mu.x) || constant (mu.x) != 0.;
  foreach (reduction(+:push) reduction(+:friction))
    if (tegu_is_cut (cs[])) {
      coord middle, n;
      double area = embed_geometry (point, &middle, &n)*(dimension == 3 ? sq (Delta) : Delta);
      double load = area*embed_interpolate (point, p, middle);
      foreach_dimension()
        push.x += load*n.x;
      if (viscous) {
        coord shear = embed_gradient (point, u, middle, n);
        double drag = area*tegu_cell_coefficient (point, mu), stretch = 0.;
        foreach_dimension()
          stretch += n.x*shear.x;
        foreach_dimension()
          friction.x -= drag*(shear.x + stretch*n.x);
      }
    }
  *Fp = push, *Fmu = friction;
}

/**
The vorticity on such a surface, or in 3D its component along z. */

double embed_vorticity (Point point, vector u, coord p, coord n)
{
  coord shear = embed_gradient (point, u, p, n);
  return n.x*shear.y - n.y*shear.x;
}
