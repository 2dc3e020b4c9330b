/**
# Values and gradients on cut faces

The open part of a cut face is not centred on the line between its two cells. For a field with the
attribute `third`, values and gradients are interpolated to the middle of that part, from the faces
beside it. This makes a flux accurate to third order, at the price of a wider stencil. */

#include "stencils.h"

attribute {
  bool third;
}

/**
The interpolation leans by parts of a cell towards the faces at the offsets `j` and `k`. It does
not lean at all unless those faces are mostly open, and joined to this one through the fluid. */

typedef struct {
  int j, k;
  double sideways, upwards;
} TeguLean;

#if dimension == 2
foreach_dimension()
static inline TeguLean tegu_lean_x (Point point, int i)
{
  int j = fs.x[i,1] > fs.x[i,-1] ? 1 : -1;
  bool joined = fs.x[i,j] > 0.5;
  for (int m = i - 1; m <= i; m++)
    joined = joined && fs.y[m,j > 0] != 0. && cs[m,j] != 0.;
  TeguLean lean = {j, 0, joined ? (1. - fs.x[i])/2. : 0., 0.};
  return lean;
}
#else
// To the centroid of the open part of a square, whose edge has the normal (first, second).
static inline TeguLean tegu_lean_to_centroid (double open, double first, double second)
{
  coord n = {first, second, 0.}, centroid = {0., 0., 0.};
  if (first != 0. || second != 0.)
    line_center (n, line_alpha (open, n), open, &centroid);
  TeguLean lean = {sign (centroid.x), sign (centroid.y), fabs (centroid.x), fabs (centroid.y)};
  return lean;
}

foreach_dimension()
static inline TeguLean tegu_lean_x (Point point, int i)
{
  double first = 0., second = 0.;
  for (int m = -1; m <= 1; m++) {
    first += (m ? 1. : 2.)*(fs.x[i,-1,m] - fs.x[i,1,m]);
    second += (m ? 1. : 2.)*(fs.x[i,m,-1] - fs.x[i,m,1]);
  }
  TeguLean lean = tegu_lean_to_centroid (fs.x[i], first, second);
  int j = lean.j, k = lean.k;
  bool joined = fs.x[i,j,k] > 0.5 && fmax (fs.x[i,j,0], fs.x[i,0,k]) > 0.5;
  for (int m = i - 1; m <= i; m++)
    for (int far = 0; far <= 1; far++)
      joined = joined && fs.y[m,j > 0,far*k] != 0. && fs.z[m,far*j,k > 0] != 0. &&
        cs[m,j,far*k] != 0. && cs[m,0,k] != 0.;
  if (!joined)
    lean.sideways = lean.upwards = 0.;
  return lean;
}
#endif

// The difference across a face, or a mean that favours the fuller of its two cells.
foreach_dimension()
static inline double tegu_across_face_x (Point point, scalar s, int i, int j, int k, bool mean)
{
  NOT_UNUSED (k);
  if (!mean)
    return s[i,j,k] - s[i-1,j,k];
  double low = 1.5 + cs[i-1,j,k], high = 1.5 + cs[i,j,k];
  return (low*s[i-1,j,k] + high*s[i,j,k])/(low + high);
}

foreach_dimension()
static inline double tegu_on_open_part_x (Point point, scalar s, int i, bool mean)
{
  TeguLean lean = tegu_lean_x (point, i);
  double result = 0.;
  for (int corner = 0; corner < 1 << (dimension - 1); corner++) {
    int j = corner & 1, k = corner >> 1;
    double weight = (j ? lean.sideways : 1. - lean.sideways)*(k ? lean.upwards : 1. - lean.upwards);
    if (weight > 0.)
      result += weight*tegu_across_face_x (point, s, i, j ? lean.j : 0, k ? lean.k : 0, mean);
  }
  return result;
}

foreach_dimension()
static inline double embed_face_gradient_x (Point point, scalar s, int i)
{
  return tegu_on_open_part_x (point, s, i, false)/Delta;
}

foreach_dimension()
static inline double embed_face_value_x (Point point, scalar s, int i)
{
  return tegu_on_open_part_x (point, s, i, true);
}

/**
## The core's differences, around a solid */

foreach_dimension()
static inline double tegu_face_gradient_x (Point point, scalar s, int i)
{
  if (s.third)
    if (tegu_is_cut (fs.x[i]))
      return embed_face_gradient_x (point, s, i);
  return (s[i] - s[i-1])/Delta;
}

foreach_dimension()
static inline double tegu_face_value_x (Point point, scalar s, int i)
{
  if (s.third)
    if (tegu_is_cut (fs.x[i]))
      return embed_face_value_x (point, s, i);
  return tegu_across_face_x (point, s, i, 0, 0, true);
}

// One-sided beside a closed face.
foreach_dimension()
static inline double tegu_center_gradient_x (Point point, scalar s)
{
  bool low = fs.x[] != 0., high = fs.x[1] != 0.;
  return ((high ? s[1] : s[]) - (low ? s[-1] : s[]))/(low && high ? 2.*Delta : Delta);
}

#undef face_gradient_x
#undef face_gradient_y
#undef face_gradient_z
#undef face_value
#undef center_gradient
#define face_gradient_x(s, at) tegu_face_gradient_x (point, s, at)
#define face_gradient_y(s, at) tegu_face_gradient_y (point, s, at)
#define face_gradient_z(s, at) tegu_face_gradient_z (point, s, at)
#define face_value(s, at) tegu_face_value_x (point, s, at)
#define center_gradient(s) tegu_center_gradient_x (point, s)
