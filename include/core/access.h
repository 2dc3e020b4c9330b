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

TEGU_INLINE Point tegu_shifted(Point point, int i, int j, int k) {
  point.i += i, point.j += j, point.k += k;
  return point;
}

#if _GPU
TEGU_INLINE real tegu_get(Point point, scalar s, int i, int j, int k, int layer) {
  return (real)tegu_host_read(tegu_layer(point, s, layer), tegu_shifted(point, i, j, k));
}

TEGU_INLINE real *tegu_at(Point point, scalar s, int i, int j, int k, int layer) {
  return (real *)tegu_host_address(tegu_layer(point, s, layer), tegu_shifted(point, i, j, k));
}
#else
TEGU_INLINE real *tegu_in(const TeguView *view, const TeguIndexing *indexing, Point point, int i,
                          int j, int k) {
  int64_t row = indexing->start + ((int64_t)point.i + i) * indexing->stride[0];
#if dimension == 1
  (void)j, (void)k;
  return (real *)view->values + (row & view->mask);
#elif dimension == 2
  (void)k;
  return (real *)view->values + (row & view->mask) + point.j + j;
#else
  row += ((int64_t)point.j + j) * indexing->stride[1];
  return (real *)view->values + (row & view->mask) + point.k + k;
#endif
}

TEGU_INLINE real *tegu_at(Point point, scalar s, int i, int j, int k, int layer) {
  return tegu_in(&tegu_views[tegu_layer(point, s, layer).i + 1][point.level + 1],
                 &tegu_indexing[point.level + 1], point, i, j, k);
}

// A grid loop fetches these before it starts, even for a handle that it will not use.
TEGU_INLINE TeguView tegu_view(Point point, scalar s) {
  return tegu_views[s.i >= 0 && s.i < TEGU_MAX_HANDLES ? s.i + 1 : 0][point.level + 1];
}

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

TEGU_INLINE Point tegu_child_point(Point point, int i, int j, int k) {
  point.level++;
  point.i = 2 * point.i - GHOSTS, point.n.x *= 2;
#if dimension > 1
  point.j = 2 * point.j - GHOSTS, point.n.y *= 2;
#endif
#if dimension > 2
  point.k = 2 * point.k - GHOSTS, point.n.z *= 2;
#endif
  return tegu_shifted(point, i, j, k);
}

TEGU_INLINE Point tegu_parent_point(Point point, int i, int j, int k) {
  point.level--;
  point.i = (point.i + GHOSTS) / 2, point.n.x /= 2;
#if dimension > 1
  point.j = (point.j + GHOSTS) / 2, point.n.y /= 2;
#endif
#if dimension > 2
  point.k = (point.k + GHOSTS) / 2, point.n.z /= 2;
#endif
  return tegu_shifted(point, i, j, k);
}

static inline bool tegu_is_within(int index, int cells, int margin) {
  return index >= GHOSTS - margin && index < GHOSTS + cells + margin;
}

// Whether the cell lies in the domain or at most `margin` rows outside it.
static inline bool tegu_is_inside(Point point, int margin) {
  return tegu_is_within(point.i, point.n.x, margin) &&
         (dimension < 2 || tegu_is_within(point.j, point.n.y, margin)) &&
         (dimension < 3 || tegu_is_within(point.k, point.n.z, margin));
}

static inline bool tegu_allocated(Point point, int i, int j, int k) {
  return BGHOSTS == 1 || tegu_is_inside(tegu_shifted(point, i, j, k), GHOSTS);
}
