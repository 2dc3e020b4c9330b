/**
# A cell cut by a plane

The cell is $[-1/2, 1/2]^d$, and the fluid lies where
$\mathbf{n}\cdot\mathbf{x} < \alpha$. The normal $\mathbf{n}$ points out of the
fluid and may have any length but zero. These functions relate $\alpha$ to the
volume fraction, and give the size and the centroid of the facet and of the
fluid. The `line_` ones are for squares; the `plane_` ones are for cells of the
grid's dimension.

All work in the *corner frame*, where the cell is $[0, 1]^d$ and is reflected so
that the normal is $m_i = |n_i|$. The plane is then
$\mathbf{m}\cdot\mathbf{x} = a$, with $a = \alpha + \sum m_i/2$. No formula
subtracts terms that grow as a component of the normal vanishes, so they hold
in single precision, with no threshold.

Reference: Scardovelli and Zaleski, J. Comput. Phys. 164 (2000). */

static inline double tegu_unit_ratio (double p, double q)
{
  return p <= 0. ? 0. : p >= q ? 1. : p/q;
}

static inline double tegu_from_corner_frame (double position, double normal)
{
  return normal < 0. ? 0.5 - position : position - 0.5;
}

/**
## Squares

The line enters the square at $P$, on its left or top side, and leaves it at
$Q$. The fluid is a fan of three triangles around the origin, with outer
vertices $(Q_x, 0)$, $Q$, $P$ and $(0, P_y)$. */

typedef struct {
  double px, py, qx, qy;
  double area, xmoment, ymoment;
} TeguSquareCut;

static inline TeguSquareCut tegu_square_cut (double mx, double my, double a)
{
  TeguSquareCut s;
  s.px = tegu_unit_ratio (a - my, mx), s.py = tegu_unit_ratio (a, my);
  s.qx = tegu_unit_ratio (a, mx), s.qy = tegu_unit_ratio (a - mx, my);
  double first = s.qx*s.qy/2., last = s.px*s.py/2.;
  double middle = (s.qx*s.py - s.qy*s.px)/2.;
  s.area = first + middle + last;
  s.xmoment = (2.*first*s.qx + middle*(s.px + s.qx) + last*s.px)/3.;
  s.ymoment = (first*s.qy + middle*(s.py + s.qy) + 2.*last*s.py)/3.;
  return s;
}

static inline TeguSquareCut tegu_centred_square_cut (double nx, double ny, double alpha)
{
  double mx = fabs (nx), my = fabs (ny);
  return tegu_square_cut (mx, my, alpha + (mx + my)/2.);
}

double line_area (double nx, double ny, double alpha)
{
  // Measuring the smaller part keeps the result within [0, 1], with exact ends.
  double small = fmin (fabs (nx), fabs (ny)), large = fmax (fabs (nx), fabs (ny));
  double a = (small + large)/2. - fabs (alpha);
  double smaller = a <= 0. ? 0. : (a < small ? a*(a/small)/2. : a - small/2.)/large;
  return alpha > 0. ? 1. - smaller : smaller;
}

double line_alpha (double c, coord n)
{
  double small = fmin (fabs (n.x), fabs (n.y)), large = fmax (fabs (n.x), fabs (n.y));
  double v = fmax (fmin (c, 1. - c), 0.);
  double a = 2.*v*large < small ? sqrt (2.*v*small*large) : v*large + small/2.;
  double alpha = a - (small + large)/2.;
  return c > 0.5 ? - alpha : alpha;
}

/**
Returns the length of the segment, and leaves its middle in `p`. A full or an empty cell
has none, even if the line runs along its side. */

double line_length_center (coord m, double alpha, coord * p)
{
  TeguSquareCut s = tegu_centred_square_cut (m.x, m.y, alpha);
  bool cuts = fabs (alpha) < (fabs (m.x) + fabs (m.y))/2.;
  double length = cuts ? sqrt (sq (s.qx - s.px) + sq (s.qy - s.py)) : 0.;
  p->x = length > 0. ? tegu_from_corner_frame ((s.px + s.qx)/2., m.x) : 0.;
  p->y = length > 0. ? tegu_from_corner_frame ((s.py + s.qy)/2., m.y) : 0.;
  p->z = 0.;
  return length;
}

/**
Leaves the centroid of the fluid in `p`. Its area `a` follows from the line, and
is not read. */

void line_center (coord m, double alpha, double a, coord * p)
{
  NOT_UNUSED (a);
  TeguSquareCut s = tegu_centred_square_cut (m.x, m.y, alpha);
  p->x = tegu_from_corner_frame (s.area > 0. ? s.xmoment/s.area : 0., m.x);
  p->y = tegu_from_corner_frame (s.area > 0. ? s.ymoment/s.area : 0., m.y);
  p->z = 0.;
}

#if dimension < 3

#define plane_alpha line_alpha
#define plane_area_center line_length_center
#define plane_center line_center

double plane_volume (coord n, double alpha)
{
  return line_area (n.x, dimension > 1 ? n.y : 0., alpha);
}

/**
Leaves the ends of the segment in `p`, and returns how many it found. */

int facets (coord n, double alpha, coord p[2])
{
  int found = 0;
  for (int side = -1; side <= 1; side += 2)
    foreach_dimension() {
      double across = side/2., along = alpha - across*n.x;
      if (found < 2 && fabs (n.y) > 1e-4 && fabs (along) <= fabs (n.y)/2.) {
        p[found].x = across, p[found].y = along/n.y;
        found++;
      }
    }
  return found;
}

#else // dimension == 3

/**
## Cubes

With $m_1 \le m_2 \le m_3$, and up to half of the cube, the volume is
$$ 6 m_2 m_3 V = 3a(a - m_1) + m_1^2
   - \frac{(a - m_2)_+^3 + (a - m_3)_+^3}{m_1} $$
for $m_1 < a < m_1 + m_2$. Below this range the fluid is a tetrahedron, and above
it a prism. */

typedef struct {
  double m1, m2, m3;
} TeguSortedNormal;

static inline TeguSortedNormal tegu_sorted_normal (coord n)
{
  double low = fmin (fabs (n.x), fabs (n.y)), high = fmax (fabs (n.x), fabs (n.y));
  double other = fabs (n.z);
  TeguSortedNormal m = {fmin (low, other), fmax (low, fmin (high, other)), fmax (high, other)};
  return m;
}

// The right-hand side above, and its derivative.
static inline double tegu_wedge_volume (TeguSortedNormal m, double a, double * slope)
{
  double over2 = fmax (a - m.m2, 0.), over3 = fmax (a - m.m3, 0.);
  double part2 = tegu_unit_ratio (over2, m.m1), part3 = tegu_unit_ratio (over3, m.m1);
  *slope = 3.*(2.*a - m.m1 - over2*part2 - over3*part3);
  return 3.*a*(a - m.m1) + sq (m.m1) - sq (over2)*part2 - sq (over3)*part3;
}

double plane_volume (coord n, double alpha)
{
  TeguSortedNormal m = tegu_sorted_normal (n);
  double a = (m.m1 + m.m2 + m.m3)/2. - fabs (alpha), smaller, slope;
  if (a <= 0.)
    smaller = 0.;
  else if (a >= m.m1 + m.m2)
    smaller = (a - (m.m1 + m.m2)/2.)/m.m3;
  else if (a <= m.m1)
    smaller = (a/m.m1)*(a/m.m2)*(a/m.m3)/6.;
  else
    smaller = tegu_wedge_volume (m, a, &slope)/m.m2/(6.*m.m3);
  return alpha > 0. ? 1. - smaller : smaller;
}

/**
Without its cubic terms the relation is a quadratic, whose root is within 3% of
the true one. Newton's method does the rest, and is both shorter and more
accurate than the closed form. */

double plane_alpha (double c, coord n)
{
  TeguSortedNormal m = tegu_sorted_normal (n);
  double v = fmax (fmin (c, 1. - c), 0.), target = 6.*m.m2*m.m3*v, a;
  if (2.*v*m.m3 >= m.m1 + m.m2)
    a = v*m.m3 + (m.m1 + m.m2)/2.;
  else if (target <= sq (m.m1))
    a = cbrt (target*m.m1);
  else {
    a = (m.m1 + sqrt ((4.*target - sq (m.m1))/3.))/2.;
    for (int step = 0; step < 4 && a > m.m2; step++) {
      double slope, volume = tegu_wedge_volume (m, a, &slope);
      a += (target - volume)/slope;
    }
  }
  double alpha = a - (m.m1 + m.m2 + m.m3)/2.;
  return c > 0.5 ? - alpha : alpha;
}

/**
Seen along the largest component of the normal, the facet is the strip between
its traces on two opposite faces. This returns its area, and its centroid in
the corner frame. */

static inline double tegu_corner_facet (coord m, double a, coord * p)
{
  double largest = fmax (m.x, fmax (m.y, m.z)), area = 0.;
  bool found = false;
  p->x = p->y = p->z = 0.;
  foreach_dimension()
    if (!found && m.z == largest) {
      found = true;
      TeguSquareCut near = tegu_square_cut (m.x, m.y, a), far = tegu_square_cut (m.x, m.y, a - m.z);
      area = fmax (near.area - far.area, 0.);
      if (area > 0.) {
        p->x = tegu_unit_ratio (near.xmoment - far.xmoment, area);
        p->y = tegu_unit_ratio (near.ymoment - far.ymoment, area);
        p->z = tegu_unit_ratio (a - m.x*p->x - m.y*p->y, m.z);
      }
    }
  return area*sqrt (sq (m.x) + sq (m.y) + sq (m.z))/largest;
}

/**
Returns the area of the facet, and leaves its centroid in `p`. */

double plane_area_center (coord m, double alpha, coord * p)
{
  // The facet of the opposite corner is the same, and there the traces do not cancel.
  coord positive = {fabs (m.x), fabs (m.y), fabs (m.z)}, centre;
  double a = (positive.x + positive.y + positive.z)/2. - fabs (alpha);
  double area = tegu_corner_facet (positive, a, &centre);
  foreach_dimension()
    p->x = area > 0. ? tegu_from_corner_frame (centre.x, alpha > 0. ? - m.x : m.x) : 0.;
  return area;
}

/**
Leaves the centroid of the fluid in `p`; its volume `a` is not read. The fluid is
made of pyramids with their tip at the origin, on the facet and on the three far
faces. */

void plane_center (coord m, double alpha, double a, coord * p)
{
  NOT_UNUSED (a);
  coord positive = {fabs (m.x), fabs (m.y), fabs (m.z)}, moment;
  double level = alpha + (positive.x + positive.y + positive.z)/2.;
  double weight = tegu_corner_facet (positive, level, &moment)*level/
    sqrt (sq (m.x) + sq (m.y) + sq (m.z));
  foreach_dimension()
    moment.x *= weight;
  foreach_dimension() {
    TeguSquareCut base = tegu_square_cut (positive.x, positive.y, level - positive.z);
    weight += base.area;
    moment.x += base.xmoment, moment.y += base.ymoment, moment.z += base.area;
  }
  foreach_dimension()
    p->x = tegu_from_corner_frame (weight > 0. ? 0.75*moment.x/weight : 0., m.x);
}

// Sorts the vertices of a convex polygon anticlockwise around its normal.
static inline void tegu_sort_around (coord n, coord * v, int count)
{
  for (int placed = 1; placed < count - 1; placed++)
    for (int other = placed + 1; other < count; other++) {
      coord a, b;
      foreach_dimension()
        a.x = v[placed].x - v[0].x, b.x = v[other].x - v[0].x;
      double turn = 0.;
      foreach_dimension()
        turn += n.z*(a.x*b.y - a.y*b.x);
      if (turn < 0.) {
        coord earlier = v[other];
        v[other] = v[placed], v[placed] = earlier;
      }
    }
}

static inline bool tegu_is_listed (coord p, const coord * v, int count)
{
  for (int k = 0; k < count; k++)
    if (fabs (p.x - v[k].x) + fabs (p.y - v[k].y) + fabs (p.z - v[k].z) < 1e-12)
      return true;
  return false;
}

/**
Leaves in `v` the vertices of the facet in a cube of side `h`, in order around
it, and returns their number. */

int facets (coord n, double alpha, coord v[12], double h)
{
  int count = 0;
  for (int edge = 0; edge < 4; edge++)
    foreach_dimension() {
      coord p;
      p.y = h*(edge % 2 - 0.5), p.z = h*(edge/2 - 0.5);
      double rest = alpha - n.y*p.y - n.z*p.z;
      if (n.x != 0. && fabs (rest) <= fabs (n.x)*h/2.) {
        p.x = rest/n.x;
        if (!tegu_is_listed (p, v, count))
          v[count++] = p;
      }
    }
  tegu_sort_around (n, v, count);
  return count < 3 ? 0 : count;
}

#endif // dimension == 3

/**
The fraction of the box between the corners `a` and `b` that the fluid fills. */

double rectangle_fraction (coord n, double alpha, coord a, coord b)
{
  coord stretched = {0., 0., 0.};
  foreach_dimension() {
    stretched.x = n.x*(b.x - a.x);
    alpha -= n.x*(a.x + b.x)/2.;
  }
  return plane_volume (stretched, alpha);
}
