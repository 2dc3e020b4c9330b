/**
# Arithmetic

The macros keep the type of their arguments, and evaluate them more than once. */

#define pi 3.14159265358979
#undef HUGE
#define HUGE 1e30f
#define nodata HUGE
#define undefined ((double) NAN)

typedef double number;

macro number sq (number v) { return v*v; }
macro number cube (number v) { return v*v*v; }
macro number min (number u, number v) { return u < v ? u : v; }
macro number max (number u, number v) { return u > v ? u : v; }
macro number clamp (number v, number low, number high) {
  return v < low ? low : v > high ? high : v;
}
macro int sign (number v) { return v > 0 ? 1 : -1; }
macro int sign2 (number v) { return (v > 0) - (v < 0); }

#define swap(type, u, v) do { type tegu_held = u; u = v; v = tegu_held; } while (0)

static inline double noise (void)
{
  return 1. - 2.*rand()/RAND_MAX;
}

typedef struct {
  coord x, y, z;
} mat3;

typedef struct {
  double TEGU_AXES;
} _coord;

typedef struct {
  float r, g, b, a;
} vec4;

#if dimension == 1
# define avector(first, ...) {first}
#elif dimension == 2
# define avector(first, second, ...) {first, second}
#else
# define avector(...) {__VA_ARGS__}
#endif

static inline void normalize (coord * direction)
{
  double squares = 0.;
  foreach_dimension()
    squares += sq(direction->x);
  double length = sqrt (squares);
  foreach_dimension()
    direction->x /= length;
}

/**
The slope limiter of a first-order scheme. */

static inline double zero (double before, double here, double after)
{
  NOT_UNUSED (before), NOT_UNUSED (here), NOT_UNUSED (after);
  return 0.;
}
