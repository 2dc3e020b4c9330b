// A tiled kernel. Before this text come the threads along each axis (TG_T0...), TG_ROWS, the
// strides, size and margin of a plane (TG_P0..., TG_PLANE_SIZE, TG_MARGIN), the wrapping axes
// (TG_WRAPPING), and the threads of a warp (TG_WARP). After it come the loops over points, which
// differ by target: tile_gpu.inc, or tile_host.inc with one of the two tile_host_*.inc.
// tg_x0, tg_x1 and tg_x2 place a point in its tile, and tg_r in its thread's strip.
// A phase computes TG_STEP rows of the strip from TG_FIRST on: all of them, unless TG_MARCHES.

#define TG_FIRST 0
#define TG_B0 (TG_T0 * TG_ROWS)
#define TG_B1 TG_T1
#define TG_B2 TG_T2
#define TG_WRAPS(axis) (TG_WRAPPING >> axis & 1)

// `first` is the index of the tile's point 0, and the rest count from there.
typedef struct { int first, own_low, own_high, low, high; } tg_axis;

// The outermost tiles are moved inside the stored box. They own at least the cells that the
// conditions read.
TG_INLINE tg_axis tg_place(int tile, int tiles, int low, int high, int span, int rim_low, int owned,
                           int depth, bool wraps) {
  const int start = low - 2, end = high + 3, cut = start + tile * owned;
  const int deepest = depth < 0 ? end : high - 1 - depth;
  tg_axis axis;
  axis.first = wraps ? cut - rim_low : tg_most(start, tg_least(cut - rim_low, end - span));
  axis.own_low = tg_least(cut, deepest) - axis.first;
  axis.own_high = (tile == tiles - 1 ? end : tg_least(cut + owned, deepest)) - axis.first;
  axis.low = low - axis.first;
  axis.high = high - axis.first;
  return axis;
}

#define TG_TILE(axis) TG_BLOCK(TG_DIMENSION - 1 - axis)

// The cell that a point stands for.
TG_INLINE int tg_index_of(tg_axis axis, int x, bool wraps) {
  if (!wraps)
    return axis.first + x;
  const int period = axis.high - axis.low, phase = (x - axis.low) % period;
  return axis.first + axis.low + (phase < 0 ? phase + period : phase);
}

#define TG_INDEX_OF(axis, x) (axis < TG_DIMENSION ? tg_index_of(tg_a##axis, x, TG_WRAPS(axis)) : 0)
#define TG_INDICES                                                                                 \
  const int point_i = TG_INDEX_OF(0, tg_x0), point_j = TG_INDEX_OF(1, tg_x1),                      \
            point_k = TG_INDEX_OF(2, tg_x2)

#define TG_WITHIN(axis, low, high) (axis >= TG_DIMENSION || (tg_x##axis >= (low) && tg_x##axis < (high)))
#define TG_INSIDE(l0, h0, l1, h1, l2, h2)                                                          \
  (TG_WITHIN(0, l0, h0) && TG_WITHIN(1, l1, h1) && TG_WITHIN(2, l2, h2))
#define TG_IS_CELL(axis) TG_WITHIN(axis, tg_a##axis.low, tg_a##axis.high)
#define TG_OWNS(axis)                                                                              \
  (TG_WITHIN(axis, tg_a##axis.own_low, tg_a##axis.own_high) && (!TG_WRAPS(axis) || TG_IS_CELL(axis)))
#define TG_OWNED (TG_OWNS(0) && TG_OWNS(1) && TG_OWNS(2))
#define TG_AT_SIDE(axis) (axis < TG_DIMENSION && (tg_a##axis.low >= 0 || tg_a##axis.high < TG_B##axis))
#define TG_COVERS(l0, h0, l1, h1, l2, h2)                                                          \
  ((l0) <= 0 && (h0) >= TG_B0 && (l1) <= 0 && (h1) >= TG_B1 && (l2) <= 0 && (h2) >= TG_B2)

#define TG_ELEMENT(i, j, k) TG_OFFSET(tg_stride0, tg_stride1, i, j, k)
#define TG_MEMORY(v, di, dj, dk)                                                                   \
  tg_args.views[v].base[TG_ELEMENT(TG_MOVED(point_i, di), TG_MOVED(point_j, dj), TG_MOVED(point_k, dk))]
#define TG_FOREIGN(v, i, j, k) tg_args.views[v].base[TG_IN_VIEW(tg_args.views[v], i, j, k)]
#define TG_OUTPUT(v)                                                                               \
  tg_args.views[v].other[TG_ELEMENT(tg_a0.first + tg_x0, tg_a1.first + tg_x1, tg_a2.first + tg_x2)]
// What a variable held before the kernel. A blank buffer has no address.
#define TG_OLD(v) (tg_args.views[v].base ? TG_MEMORY(v, 0, 0, 0) : 0)
#define TG_FRESH(v) 0
// Two arguments of TG_NEAR: the address, and the row of the tile that the plane starts with.
#define TG_PLANE(n, first_row)                                                                     \
  ((real *)tg_shared + (TG_MARGIN + (n) * (TG_PLANE_SIZE + TG_MARGIN))), first_row
#define TG_NEAR(...) TG_IN_PLANE(__VA_ARGS__)
#define TG_IN_PLANE(plane, first_row, di, dj, dk)                                                  \
  (plane)[TG_MOVED(tg_x0 - first_row, di) * TG_P0 + TG_MOVED(tg_x1, dj) * TG_P1 +                  \
          TG_MOVED(tg_x2, dk) * TG_P2]
#define TG_IN_STRIP(di) (tg_r + (di) >= 0 && tg_r + (di) < TG_ROWS)
#define TG_ROW(name, di) TG_AT(name, TG_IN_STRIP(di) ? tg_r + (di) : 0)
#define TG_LIMIT(offset, low, high) tg_least(tg_most(offset, low), high)

// In a pair of rows from tg_r on, the point is the second if tg_odd. Registers cannot be indexed,
// so values are chosen.
TG_INLINE real tg_pick(bool second, real a, real b) { return second ? b : a; }
#define TG_PICK(name, row) tg_pick(tg_odd, TG_AT(name, row), TG_AT(name, (row) + 1))
#define TG_PUT(name, value)                                                                        \
  TG_AT(name, tg_r) = tg_pick(TG_KEEPS(0), TG_AT(name, tg_r), value),                              \
  TG_AT(name, tg_r + 1) = tg_pick(TG_KEEPS(1), TG_AT(name, tg_r + 1), value)
