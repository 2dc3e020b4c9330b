/**
# Boundary conditions

A condition gives the value of the ghost cell from `s[]`, the value inside. Its homogeneous twin is
the same condition with zero data, which corrections to a solution obey. */

enum {
  right, left,
#if dimension > 1
  top, bottom,
#endif
#if dimension > 2
  front, back
#endif
};

typedef int bid;
typedef TeguCondition BoundaryFunc;
int nboundary = 2*dimension;

static inline double dirichlet (double value, Point point = point, scalar s = _s)
{
  return 2.*value - s[];
}

static inline double dirichlet_homogeneous (double value, Point point = point, scalar s = _s)
{
  NOT_UNUSED (value);
  return - s[];
}

/**
The normal component of a face vector lies on the side itself. */

static inline double dirichlet_face (double value)
{
  return value;
}

static inline double dirichlet_face_homogeneous (double value)
{
  NOT_UNUSED (value);
  return 0.;
}

static inline double neumann (double outward_slope, Point point = point, scalar s = _s)
{
  return s[] + outward_slope*Delta;
}

static inline double neumann_homogeneous (double outward_slope, Point point = point, scalar s = _s)
{
  NOT_UNUSED (outward_slope);
  return s[];
}

/**
The Robin condition $s + \lambda \partial_n s = a$. */

static inline double navier (double value, double slip, Point point = point, scalar s = _s)
{
  return (value*Delta + (slip - Delta/2.)*s[])/(slip + Delta/2.);
}

static inline double navier_homogeneous (double value, double slip,
                                         Point point = point, scalar s = _s)
{
  NOT_UNUSED (value);
  return navier (0., slip, point, s);
}

/**
The defaults. They are told apart by their addresses, and `periodic_bc` only marks a side whose
ghosts are copied. */

#define TEGU_MIRROR(name, mirrored)                                               \
  static double name (Point point, Point neighbor, scalar s, bool * data) {       \
    NOT_UNUSED (neighbor), NOT_UNUSED (data);                                     \
    return mirrored;                                                              \
  }
TEGU_MIRROR (symmetry, s[])
TEGU_MIRROR (antisymmetry, - s[])
TEGU_MIRROR (periodic_bc, s[])

static inline void periodic (int side)
{
  tegu_periodic (side);
#if TEGU_TREE // its tables lead across periodic sides
  if (grid)
    init_grid (Dimensions.x << depth());
#endif
}

/**
## Applying them by hand

Loops refresh what they need, level loops excepted. */

#define boundary(...) tegu_boundary ((scalar *) __VA_ARGS__)
#define boundary_flux(...) boundary (__VA_ARGS__)

static inline void boundary_level (scalar * list, int l)
{
  tegu_boundary_level (list, l);
}

enum {
  s_centered = TEGU_FRESH_GHOSTS,
  s_face = TEGU_FRESH_FACES,
  s_restriction = TEGU_FRESH_LEVELS
};

static inline void set_dirty_stencil (scalar s)
{
  s.stencil.bc = 0;
}
