// After tile.inc, on a GPU. A thread keeps its strip of each variable in registers, so loops over
// rows are unrolled, and masks say which rows lie in a range.

#define TG_LANES 1
#define TG_LANE 0
#if TG_MARCHES
#define TG_TOP_INDEX // each stride has its own
#else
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
#define TG_IN_WARPS(threads) ((threads + (TG_WARP - 1)) & -TG_WARP)
#define TG_LINE(axis, turn, l0, h0, l1, h1, l2, h2)                                                \
  if (axis == 0 ? (l0) < (h0) : axis == 1 ? (l1) < (h1) : (l2) < (h2))                             \
  TG_ROLLED                                                                                        \
  for (int tg_n = (threadIdx.x + (turn) * TG_IN_WARPS(TG_LINE_SIZE(axis))) % TG_THREADS;           \
       tg_n < TG_LINE_SIZE(axis); tg_n += TG_THREADS)                                              \
    if (const int tg_x0 = axis == 0 ? (l0) : tg_n / (TG_SPAN(axis, 1) * TG_SPAN(axis, 2)),         \
        tg_x1 = axis == 1 ? (l1) : tg_n / TG_SPAN(axis, 2) % TG_B1,                                \
        tg_x2 = axis == 2 ? (l2) : tg_n % TG_B2; TG_INSIDE(l0, h0, l1, h1, l2, h2))
