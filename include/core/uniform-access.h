// What field accesses and moves of a Point become in host code, on a uniform grid. Plain C.

TEGU_INLINE Point tegu_shifted(Point point, int i, int j, int k) {
  point.i += i, point.j += j, point.k += k;
  return point;
}

TEGU_INLINE Point tegu_child_point(Point point, int i, int j, int k) {
  return tegu_shifted(tegu_finer(point), i, j, k);
}

TEGU_INLINE Point tegu_parent_point(Point point, int i, int j, int k) {
  return tegu_shifted(tegu_coarser(point), i, j, k);
}

#if !_GPU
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
#endif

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
