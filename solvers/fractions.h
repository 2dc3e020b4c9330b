/**
# Volume fractions

The volume fraction $c$ of a cell is the part of it that a fluid fills. Where
$0 < c < 1$ the interface is a plane, whose normal comes from the neighbouring
fractions ([myc.h](myc.h)) and whose position comes from $c$
([geometry.h](geometry.h)).

This header makes fractions from a level set, rebuilds the planes, and writes
them out. Fractions are second-order accurate, and exact for a plane. A cell
that the level set crosses twice counts as empty. */

#include "geometry.h"
#include "myc.h"

#ifndef interface_normal
# define interface_normal(point, c) mycs (point, c)
#endif

/**
## From a level set

The fluid is where $\Phi > 0$, and $\Phi$ is linear along each edge. By the
divergence theorem, the differences between the wet parts of opposite sides give
the normal of a square or a cube. Its plane goes through the mean of the points
where $\Phi$ changes sign. Points at corners are a last resort, since several edges
share each. */

static inline double tegu_wet_length (double from, double to)
{
  double high = fmax (from, to), low = fmin (from, to);
  return high <= 0. ? 0. : low >= 0. ? 1. : high/(high - low);
}

// Where the sign changes along an edge, from its middle; `nodata` if it does not.
static inline double tegu_edge_crossing (double from, double to, bool with_ends)
{
  double wet = tegu_wet_length (from, to);
  bool crosses = with_ends ? (from > 0.) != (to > 0.) : wet > 0. && wet < 1.;
  return !crosses ? nodata : from > 0. ? wet - 0.5 : 0.5 - wet;
}

static inline double tegu_wet_area (double p00, double p10, double p01, double p11)
{
  double south = tegu_wet_length (p00, p10), north = tegu_wet_length (p01, p11);
  double west = tegu_wet_length (p00, p01), east = tegu_wet_length (p10, p11);
  if (fmin (fmin (p00, p10), fmin (p01, p11)) >= 0.)
    return p00 + p10 + p01 + p11 > 0.;
  double nx = west - east, ny = south - north;
  if (nx == 0. && ny == 0.)
    return south;
  double sum = 0.;
  int crossings = 0;
  for (int with_ends = 0; with_ends <= 1; with_ends++)
    if (crossings == 0)
      for (int far = 0; far <= 1; far++) {
        double cx = tegu_edge_crossing (far ? p01 : p00, far ? p11 : p10, with_ends);
        double cy = tegu_edge_crossing (far ? p10 : p00, far ? p11 : p01, with_ends);
        if (cx != nodata)
          sum += nx*cx + ny*(far - 0.5), crossings++;
        if (cy != nodata)
          sum += ny*cy + nx*(far - 0.5), crossings++;
      }
  if (crossings == 4)
    return dimension == 3 && south + north + west + east > 2.;
  return line_area (nx, ny, sum/crossings);
}

#if dimension == 3
// Sums n.x over the points x of the cube's edges where the sign changes, and returns their number.
static inline int tegu_cube_crossings (Point point, scalar Phi, double val, coord n, bool with_ends,
                                       double * sum)
{
  int crossings = 0;
  *sum = 0.;
  for (int j = 0; j <= 1; j++)
    for (int k = 0; k <= 1; k++)
      foreach_dimension() {
        double along = tegu_edge_crossing (Phi[0,j,k] - val, Phi[1,j,k] - val, with_ends);
        if (along != nodata)
          *sum += n.x*along + n.y*(j - 0.5) + n.z*(k - 0.5), crossings++;
      }
  return crossings;
}

static inline double tegu_wet_volume (Point point, scalar Phi, double val, vector s)
{
  double lowest = HUGE, highest = - HUGE, sum;
  for (int corner = 0; corner < 8; corner++) {
    double above = Phi[corner & 1, corner >> 1 & 1, corner >> 2] - val;
    lowest = fmin (lowest, above), highest = fmax (highest, above);
  }
  if (lowest >= 0. || highest <= 0.)
    return highest > 0.;
  coord n;
  foreach_dimension()
    n.x = s.x[] - s.x[1];
  if (n.x == 0. && n.y == 0. && n.z == 0.)
    return s.x[];
  int crossings = tegu_cube_crossings (point, Phi, val, n, false, &sum);
  if (crossings < 3)
    crossings = tegu_cube_crossings (point, Phi, val, n, true, &sum);
  return crossings > 6 ? 0. : plane_volume (n, sum/crossings);
}
#endif

/**
Fills `c`, and the face fractions `s` if they are given, for the fluid where
`Phi > val`. */

void fractions (vertex scalar Phi, scalar c, face vector s = {0}, double val = 0.)
{
#if dimension == 3
  face vector wet = automatic (s);
  foreach_face()
    wet.x[] = tegu_wet_area (Phi[] - val, Phi[0,1] - val, Phi[0,0,1] - val, Phi[0,1,1] - val);
  foreach()
    c[] = tegu_wet_volume (point, Phi, val, wet);
#elif dimension == 2
  if (s.x.i > 0)
    foreach_face()
      s.x[] = tegu_wet_length (Phi[] - val, Phi[0,1] - val);
  foreach()
    c[] = tegu_wet_area (Phi[] - val, Phi[1] - val, Phi[0,1] - val, Phi[1,1] - val);
#else
  if (s.x.i > 0)
    foreach_face()
      s.x[] = Phi[] > val;
  foreach()
    c[] = tegu_wet_length (Phi[] - val, Phi[1] - val);
#endif
}

/**
The same from an expression in `x`, `y` and `z`. Shapes combine as sets. */

macro solid (scalar cs, face vector fs, double func)
{
  {
    vertex scalar _level_set[];
    foreach_vertex()
      _level_set[] = func;
    fractions (_level_set, cs, fs);
  }
}

macro fraction (scalar f, double func)
{
  {
    vertex scalar _level_set[];
    foreach_vertex()
      _level_set[] = func;
    fractions (_level_set, f);
  }
}

#define intersection(a, b) min (a, b)
#define union(a, b) max (a, b)
#define difference(a, b) min (a, - (b))

/**
## Planes

Face fractions, where there are some, give a better normal than volume
fractions. */

static inline bool tegu_is_cut (double c)
{
  return c > 0. && c < 1.;
}

coord facet_normal (Point point, scalar c, face vector s)
{
  if (s.x.i < 0)
    return interface_normal (point, c);
  coord n = {0., 0., 0.};
  foreach_dimension()
    n.x = s.x[] - s.x[1];
  return tegu_unit_sum_normal (n);
}

#if MULTIGRID
/**
## Between levels

In `foreach_child()`, the intercept of the parent's plane in the child's own frame. */

static inline double tegu_child_alpha (Point point, coord n, double alpha)
{
  double shifted = 2.*alpha;
  foreach_dimension()
    shifted -= n.x*child.x/2.;
  return shifted;
}

// Gives each child of `c` its part of a plane with the normal `n` that fills `whole` of this cell.
static inline void tegu_share_fraction (Point point, scalar c, double whole, coord n)
{
  bool cut = tegu_is_cut (whole);
  double alpha = cut ? plane_alpha (whole, n) : 0.;
  foreach_child()
    c[] = cut ? plane_volume (n, tegu_child_alpha (point, n, alpha)) : whole;
}

/**
A prolongation that keeps the interface sharp and the volume exact. */

#undef fraction_refine // -uniform has a stand-in, for headers that define it on trees only
void fraction_refine (Point point, scalar c)
{
  coord n = {0., 0., 0.};
  if (tegu_is_cut (c[]))
    n = mycs (point, c);
  tegu_share_fraction (point, c, c[], n);
}

attribute {
  vector n; // of a field of intercepts: the normals that go with it
}

static inline void alpha_refine (Point point, scalar alpha)
{
  vector normals = alpha.n;
  coord n = {0., 0., 0.};
  foreach_dimension()
    n.x = normals.x[];
  double whole = alpha[];
  foreach_child()
    alpha[] = tegu_child_alpha (point, n, whole);
}
#endif

/**
## Facets

Fills the normal and the intercept of each cut cell, and zeroes the others. */

void reconstruction (const scalar c, vector n, scalar alpha)
{
  foreach() {
    bool cut = tegu_is_cut (c[]);
    coord m = {0., 0., 0.};
    if (cut)
      m = interface_normal (point, c);
    foreach_dimension()
      n.x[] = m.x;
    alpha[] = cut ? plane_alpha (c[], m) : 0.;
  }
#if TREE
  alpha.n = n;
  alpha.prolongation = alpha.refine = alpha_refine;
  for (scalar component in (scalar *){n})
    component.prolongation = component.refine = refine_injection;
#endif
}

// The wet part of the side at `side` (-1/2 or 1/2) of a cell with this fraction and plane.
foreach_dimension()
static inline double tegu_wet_side_x (Point point, scalar c, vector n, scalar alpha, double side)
{
  if (c[] <= 0. || c[] >= 1.)
    return c[] >= 1.;
  coord along = {0., 0., 0.};
  foreach_dimension()
    along.x = n.x[];
  along.x = 0.;
  return plane_volume (along, alpha[] - side*n.x[]);
}

/**
Face fractions from volume fractions: the geometric mean of what the planes on the
two sides give. */

static void tegu_face_fraction (scalar c, face vector s)
{
  vector n[];
  scalar alpha[];
  reconstruction (c, n, alpha);
  foreach_face()
    s.x[] = sqrt (tegu_wet_side_x (neighborp(-1), c, n, alpha, 0.5)*
                  tegu_wet_side_x (point, c, n, alpha, -0.5));
}

// Many programs are older than this name, and bring a function of their own under it.
auto macro face_fraction (scalar c, face vector s)
{
  tegu_face_fraction (c, s);
}

static inline bool tegu_has_facet (double c)
{
  return c > 1e-6 && c < 1. - 1e-6;
}

/**
The length or the area of the interface, without the metric. */

double interface_area (scalar c)
{
  double total = 0.;
  foreach (reduction(+:total))
    if (tegu_has_facet (c[])) {
      coord n = interface_normal (point, c), centre;
      double size = plane_area_center (n, plane_alpha (c[], n), &centre);
      total += size*(dimension == 3 ? sq (Delta) : dimension == 2 ? Delta : 1.);
    }
  return total;
}

/**
Writes each facet as gnuplot reads it: a vertex per line, then an empty line. */

static inline void tegu_print_facet (FILE * fp, coord n, double alpha, coord o, double size)
{
#if dimension == 1
  fprintf (fp, "%g\n", o.x + size*alpha/n.x);
#elif dimension == 2
  coord ends[2];
  if (facets (n, alpha, ends) < 2)
    return;
  for (int k = 0; k < 2; k++)
    fprintf (fp, "%g %g\n", o.x + size*ends[k].x, o.y + size*ends[k].y);
  fputc ('\n', fp);
#else
  coord v[12];
  int count = facets (n, alpha, v, 1.);
  for (int k = 0; k < count; k++)
    fprintf (fp, "%g %g %g\n", o.x + size*v[k].x, o.y + size*v[k].y, o.z + size*v[k].z);
  if (count > 0)
    fputc ('\n', fp);
#endif
}

void output_facets (scalar c, FILE * fp = stdout, face vector s = {{-1}})
{
  foreach (serial)
    if (tegu_has_facet (c[])) {
      coord n = facet_normal (point, c, s), centre = {x, y, z};
      tegu_print_facet (fp, n, plane_alpha (c[], n), centre, Delta);
    }
  fflush (fp);
}
