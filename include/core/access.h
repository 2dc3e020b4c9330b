// What field accesses and moves of a Point become in host code. Plain C, for the program's own
// dimension and precision.

// Compilers give up inlining in long loop bodies, which makes them twice as slow.
#if TEGU_OPTIMIZED && !_GPU
#define TEGU_INLINE static inline __attribute__((always_inline))
#else
#define TEGU_INLINE static inline
#endif

#if SINGLE_PRECISION
typedef float real;
#else
typedef double real;
#endif

#if LAYERS
int nl = 1;
#endif
int _layer = 0;

// A layer past the last reads as the first, which is how plain fields work in a loop over layers.
TEGU_INLINE scalar tegu_layer(Point point, scalar s, int layer) {
#if LAYERS
  layer += _layer + point.l;
  s.i += layer < tegu_fields[s.i < 0 ? 0 : s.i].block ? layer : 0;
#else
  (void)point, (void)layer;
#endif
  return s;
}

// The indices of the lowest child, and of the parent.
TEGU_INLINE Point tegu_finer(Point point) {
  point.level++;
  point.i = 2 * point.i - GHOSTS, point.n.x *= 2;
#if dimension > 1
  point.j = 2 * point.j - GHOSTS, point.n.y *= 2;
#endif
#if dimension > 2
  point.k = 2 * point.k - GHOSTS, point.n.z *= 2;
#endif
  return point;
}

TEGU_INLINE Point tegu_coarser(Point point) {
  point.level--;
  point.i = (point.i + GHOSTS) / 2, point.n.x /= 2;
#if dimension > 1
  point.j = (point.j + GHOSTS) / 2, point.n.y /= 2;
#endif
#if dimension > 2
  point.k = (point.k + GHOSTS) / 2, point.n.z /= 2;
#endif
  return point;
}

#if TEGU_TREE
#include "include/core/tree/access.h"
#else
#include "include/core/uniform-access.h"
#endif

#if _GPU
TEGU_INLINE real tegu_get(Point point, scalar s, int i, int j, int k, int layer) {
  return (real)tegu_host_read(tegu_layer(point, s, layer), tegu_shifted(point, i, j, k));
}

TEGU_INLINE real *tegu_at(Point point, scalar s, int i, int j, int k, int layer) {
  return (real *)tegu_host_address(tegu_layer(point, s, layer), tegu_shifted(point, i, j, k));
}
#else
TEGU_INLINE real tegu_get(Point point, scalar s, int i, int j, int k, int layer) {
  return *tegu_at(point, s, i, j, k, layer);
}
#endif

// These two are printed with every program, and few programs call them.
__attribute__((unused)) static inline real tegu_located_get(const char *file, int line, Point point,
                                                            scalar s, int i, int j, int k,
                                                            int layer) {
  tegu_require_cell(file, line, s, tegu_shifted(point, i, j, k), false);
  return tegu_get(point, s, i, j, k, layer);
}

__attribute__((unused)) static inline real *
tegu_located_at(const char *file, int line, Point point, scalar s, int i, int j, int k, int layer) {
  tegu_require_cell(file, line, s, tegu_shifted(point, i, j, k), true);
  return tegu_at(point, s, i, j, k, layer);
}
