// A tiled kernel. Before this text come the threads along each axis (TG_T0...), TG_ROWS, the
// strides, size and margin of a plane (TG_P0..., TG_PLANE_SIZE, TG_MARGIN), the wrapping axes
// (TG_WRAPPING), and TG_FOR_HOST, which is 0 when the host runs the shape of a GPU.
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

#ifdef TEGU_HOST
#define TG_LANES (TG_DIMENSION == 1 ? TG_T0 : TG_DIMENSION == 2 ? TG_T1 : TG_T2)
#define TG_LANE (TG_DIMENSION == 1 ? tg_x0 : TG_DIMENSION == 2 ? tg_x1 : tg_x2)
#define TG_SUM_TYPE double
#define TG_THREAD
#define TG_REGISTERS(name, count) real name[TG_T0][count][TG_T1][TG_T2] __attribute__((aligned(64)))
#define TG_AT(name, row) name[tg_strip][row][tg_x1][tg_x2]
#if TG_MARCHES
#define TG_SCALAR_POINTS(...) TG_STEP_POINTS(__VA_ARGS__)
#define TG_STEP_POINTS(l0, h0, ...)                                                                \
  TG_ALL_POINTS(tg_most(l0, TG_FIRST), tg_least(h0, TG_FIRST + TG_STEP), __VA_ARGS__)
#else
#define TG_SCALAR_POINTS TG_ALL_POINTS
#endif
#define TG_ALL_POINTS(...) TG_NEST(TG_ALONG, tg_x0, tg_x1, tg_x2, __VA_ARGS__)
#if TG_FOR_HOST
#define TG_POINTS(...) TG_NEST(TG_VECTOR, tg_x0, tg_x1, tg_x2, __VA_ARGS__)
#else
#define TG_POINTS TG_SCALAR_POINTS
#endif
#define TG_PLACE                                                                                   \
  const int tg_strip = TG_T0 == 1 ? 0 : tg_x0 / TG_ROWS, tg_r = tg_x0 - tg_strip * TG_ROWS
#define TG_POINT TG_PLACE; TG_INDICES
// For a single strip, whose rows may then lie anywhere.
#define TG_EACH_ROW(low, high)                                                                     \
  TG_ALL_POINTS(low, high, TG_STORED(1), TG_STORED(2))                                             \
  for (int tg_strip = 0, tg_r = tg_x0, tg_once = 1, point_j = TG_INDEX_OF(1, tg_x1),               \
           point_k = TG_INDEX_OF(2, tg_x2); tg_once; tg_once = 0)
#define TG_WHOLE_STRIP                                                                             \
  TG_NEST(TG_ALONG, tg_strip, tg_x1, tg_x2, 0, TG_T0, 0, TG_T1, 0, TG_T2) TG_ALONG(tg_r, 0, TG_ROWS)
// The host skips the points of a harmless phase that are not needed.
#define TG_ANYWHERE(range, box) TG_POINTS range
#define TG_WITHIN_RANGE(range, box) TG_POINTS range
#define TG_PAIRS_ANYWHERE(range, box) TG_POINTS range
#define TG_PAIRS_WITHIN_RANGE(range, box) TG_POINTS range
#define TG_IN_BOX 1
#define TG_KEEPS(second) (tg_odd == second)
#define TG_PAIR_POINT                                                                              \
  const int tg_strip = tg_x0 / TG_ROWS, tg_r = tg_x0 % TG_ROWS & ~1;                               \
  const bool tg_odd = tg_x0 & 1;                                                                   \
  TG_INDICES;                                                                                      \
  if (!(TG_COLOUR))                                                                                \
  continue
#define TG_STORED(axis) 0, (TG_WRAPS(axis) ? TG_B##axis : tg_least(TG_B##axis, tg_a##axis.high + 3))
#define TG_EVERY_POINT TG_POINTS(TG_STORED(0), TG_STORED(1), TG_STORED(2))
#define TG_OUTSIDE(...) if (!TG_COVERS(__VA_ARGS__)) TG_EVERY_POINT if (!TG_INSIDE(__VA_ARGS__))
#define TG_COLUMN(name, v, low, high, di, dj, dk)                                                  \
  TG_REGISTERS(name, TG_ROWS + high - low);                                                        \
  TG_NEST(TG_ALONG, tg_strip, tg_x1, tg_x2, 0, TG_T0, 0, TG_T1, 0, TG_T2)                          \
  for (int tg_r = low; tg_r < TG_ROWS + high; tg_r++) {                                            \
    const int tg_x0 = tg_strip * TG_ROWS + tg_r;                                                   \
    TG_INDICES;                                                                                    \
    TG_AT(name, tg_r - low) = TG_MEMORY(v, di, dj, dk);                                            \
  }
#define TG_LINE(axis, turn, ...) TG_SCALAR_POINTS(__VA_ARGS__)

// A host's shape moves variables by rows. Blank memory has no address, and a tile has no padding.
typedef struct { tg_axis axes[3]; tg_index strides[2]; } tg_frame;
#define TG_FRAME const tg_frame tg_here = {{tg_a0, tg_a1, tg_a2}, {tg_stride0, tg_stride1}}

static __attribute__((noinline)) void tg_move(const tg_frame *frame, real *tile, real *memory,
                                              bool stores, const int range[6]) {
  const int last = TG_DIMENSION - 1, length = range[2 * last + 1] - range[2 * last];
  const tg_axis *const axes = frame->axes;
  for (int x = range[0]; length > 0 && x < (last > 0 ? range[1] : range[0] + 1); x++)
    for (int y = range[2]; y < (last > 1 ? range[3] : range[2] + 1); y++) {
      real *near = tile + x * TG_P0 + y * TG_P1 + range[4];
      const tg_index far = TG_OFFSET(frame->strides[0], frame->strides[1], axes[0].first + x,
                                     axes[1].first + y, axes[2].first + range[4]);
      if (!memory)
        __builtin_memset(near, 0, length * sizeof(real));
      else
        __builtin_memcpy(stores ? memory + far : near, stores ? near : memory + far, length * sizeof(real));
    }
}

// Loads the stored points that lie outside a range, as slabs around it.
static __attribute__((noinline)) void tg_load_around(const tg_frame *frame, real *tile, real *memory,
                                                     const int range[6]) {
  const int spans[3] = {TG_B0, TG_B1, TG_B2};
  int rest[6];
  for (int axis = 0; axis < 3; axis++)
    rest[2 * axis] = 0, rest[2 * axis + 1] = tg_least(spans[axis], frame->axes[axis].high + 3);
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const int end = rest[2 * axis + 1];
    const int low = tg_least(tg_most(range[2 * axis], 0), end);
    const int high = tg_least(tg_most(range[2 * axis + 1], low), end);
    rest[2 * axis + 1] = low;
    tg_move(frame, tile, memory, false, rest);
    rest[2 * axis] = high, rest[2 * axis + 1] = end;
    tg_move(frame, tile, memory, false, rest);
    rest[2 * axis] = low, rest[2 * axis + 1] = high;
  }
}
#define TG_LOAD_AROUND(v, ...)                                                                     \
  tg_load_around(&tg_here, (real *)tg_v##v, tg_args.views[v].base, (const int[]){__VA_ARGS__})
#define TG_STORE(v, ...)                                                                           \
  tg_move(&tg_here, (real *)tg_v##v, tg_args.views[v].other, true, (const int[]){__VA_ARGS__})
#else
#define TG_LANES 1
#define TG_LANE 0
#if TG_MARCHES
#define TG_SUM_TYPE double
#define TG_TOP_INDEX // each stride has its own
#else
#define TG_SUM_TYPE real // for the few points of a strip
#define TG_TOP_INDEX const int tg_i = TG_INDEX_OF(0, tg_top);
#endif
#define TG_THREAD                                                                                  \
  const int tg_x2 = threadIdx.x % TG_T2, tg_x1 = threadIdx.x / TG_T2 % TG_T1;                      \
  const int tg_top = TG_T0 == 1 ? 0 : threadIdx.x / (TG_T2 * TG_T1) * TG_ROWS;                     \
  TG_TOP_INDEX const int point_j = TG_INDEX_OF(1, tg_x1), point_k = TG_INDEX_OF(2, tg_x2)
#define TG_REGISTERS(name, count) real name[count] = {}
#define TG_AT(name, row) name[row]
#define TG_EACH_ROW(low, high) TEGU_UNROLL for (int tg_r = (low); tg_r < (high); tg_r++)
#define TG_EVERY_POINT TG_EACH_ROW(TG_FIRST, TG_FIRST + TG_STEP)
#define TG_WHOLE_STRIP TG_EACH_ROW(0, TG_ROWS)
// Masks have a bit for each row of the thread that lies in a range, and only eight bits each:
// NVIDIA's assembler (13.0, 13.2) can test bit 5 of a register in place of bit 13.
TG_INLINE unsigned tg_rows_below(int row) {
  return (1u << tg_least(tg_most(row, 0), TG_STEP < 8 ? TG_STEP : 8)) - 1;
}
#define TG_LANE_IN(axis, low, high) (axis >= TG_DIMENSION | (tg_x##axis >= (low) & tg_x##axis < (high)))
#define TG_ROWS_IN(top, l0, h0, l1, h1, l2, h2)                                                    \
  (-(unsigned)(TG_LANE_IN(1, l1, h1) & TG_LANE_IN(2, l2, h2)) &                                    \
   (TG_STEP == 1 ? top >= (l0) & top < (h0)                                                        \
                 : tg_rows_below((h0) - top) & ~tg_rows_below((l0) - top)))
// Declares the masks, after an operation such as `~` or `0x55 &`.
#if TG_STEP > 8
#define TG_MASKS(operation, ...)                                                                   \
  const unsigned tg_rows = operation TG_ROWS_IN(tg_top, __VA_ARGS__),                              \
                 tg_later_rows = operation TG_ROWS_IN((tg_top + 8), __VA_ARGS__)
#define TG_HAS_ROWS(bits) (((tg_r < 8 ? tg_rows : tg_later_rows) & (bits) << tg_r % 8) != 0)
#else
#define TG_MASKS(operation, ...)                                                                   \
  const unsigned tg_rows = operation TG_ROWS_IN((tg_top + TG_FIRST), __VA_ARGS__)
#define TG_HAS_ROWS(bits) ((tg_rows & (bits) << (tg_r - TG_FIRST)) != 0)
#endif
#define TG_BOUNDS_OF(...) __VA_ARGS__
#define TG_KEEPS(second) TG_HAS_ROWS(1u << second)
#define TG_IN_BOX TG_KEEPS(0)
#define TG_POINTS(...)                                                                             \
  TG_MASKS(+, __VA_ARGS__);                                                                        \
  TG_EVERY_POINT if (TG_IN_BOX)
#define TG_OUTSIDE(...)                                                                            \
  if (!TG_COVERS(__VA_ARGS__))                                                                     \
    if (TG_MASKS(~, __VA_ARGS__); true)                                                            \
  TG_EVERY_POINT if (TG_IN_BOX)
#define TG_WITHIN_RANGE(range, box) TG_POINTS range
// A harmless phase runs at every point, and its results are kept where TG_IN_BOX.
#define TG_ANYWHERE(range, box)                                                                    \
  TG_MASKS(+, TG_BOUNDS_OF box);                                                                   \
  TG_EVERY_POINT
#define TG_PAIRS_ANYWHERE(range, box)                                                              \
  bool tg_odd;                                                                                     \
  {                                                                                                \
    const int point_i = tg_i;                                                                      \
    tg_odd = !(TG_COLOUR);                                                                         \
  }                                                                                                \
  TG_MASKS(0x55u << tg_odd &, TG_BOUNDS_OF box);                                                   \
  TEGU_UNROLL for (int tg_r = 0; tg_r < TG_ROWS; tg_r += 2)
#define TG_PAIRS_WITHIN_RANGE(range, box) TG_PAIRS_ANYWHERE(range, range) if (TG_HAS_ROWS(3u))
#define TG_PAIR_POINT const int tg_x0 = tg_top + tg_odd + tg_r, point_i = tg_i + tg_odd + tg_r
#define TG_PLACE const int tg_x0 = tg_top + tg_r
#define TG_POINT                                                                                   \
  TG_PLACE;                                                                                        \
  const int point_i = TG_WRAPS(0) && tg_i + tg_r >= tg_args.high[0]                                \
                          ? tg_i + tg_r - (tg_args.high[0] - tg_args.low[0])                       \
                          : tg_i + tg_r
#define TG_COLUMN(name, v, low, high, di, dj, dk)                                                  \
  real name[TG_ROWS + high - low];                                                                 \
  TG_EACH_ROW(low, TG_ROWS + high) {                                                              \
    TG_POINT;                                                                                      \
    name[tg_r - low] = TG_MEMORY(v, di, dj, dk);                                                   \
  }
// The points of a condition are dealt out afresh, and each `turn` starts with other threads.
#define TG_SPAN(axis, across) (axis == across ? 1 : TG_B##across)
#define TG_LINE_SIZE(axis) (TG_SPAN(axis, 0) * TG_SPAN(axis, 1) * TG_SPAN(axis, 2))
#define TG_LINE(axis, turn, l0, h0, l1, h1, l2, h2)                                                \
  if (axis == 0 ? (l0) < (h0) : axis == 1 ? (l1) < (h1) : (l2) < (h2))                             \
  TG_ROLLED                                                                                        \
  for (int tg_n = (threadIdx.x + (turn) * ((TG_LINE_SIZE(axis) + 31) & ~31)) % TG_THREADS;         \
       tg_n < TG_LINE_SIZE(axis); tg_n += TG_THREADS)                                              \
    if (const int tg_x0 = axis == 0 ? (l0) : tg_n / (TG_SPAN(axis, 1) * TG_SPAN(axis, 2)),         \
        tg_x1 = axis == 1 ? (l1) : tg_n / TG_SPAN(axis, 2) % TG_B1,                                \
        tg_x2 = axis == 2 ? (l2) : tg_n % TG_B2; TG_INSIDE(l0, h0, l1, h1, l2, h2))
#endif
