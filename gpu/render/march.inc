// A marching kernel, after the preludes of a tile. Each stride is a tile of its own along axis 0, whose first
// TG_BEHIND rows lie before those that it owns.

enum { TG_FAR = 1024 }; // no side is in sight, so tests against a loop's box fold away

// Tiles divide the cells from `start` to `end`. The last is moved into the stored box.
TG_INLINE tg_axis tg_place_inside(int tile, int start, int end, int low, int high, int span,
                                  int rim_low, int owned) {
  const int cut = start + tile * owned;
  const int first = tg_most(low - 2, tg_least(cut - rim_low, high + 3 - span));
  const tg_axis axis = {first, cut - first, tg_least(cut + owned, end) - first, -TG_FAR, TG_FAR};
  return axis;
}
#define TG_PLACE_INSIDE(axis, rim_low, owned)                                                      \
  tg_place_inside(TG_TILE(axis), tg_args.inside[axis][0], tg_args.inside[axis][1],                 \
                  tg_args.low[axis], tg_args.high[axis], TG_B##axis, rim_low, owned)
#define TG_SEGMENT                                                                                 \
  const int tg_start = tg_args.inside[0][0] + TG_TILE(0) * tg_args.segment_rows;                   \
  const int tg_end = tg_least(tg_start + tg_args.segment_rows, tg_args.inside[0][1])
#define TG_STRIDE_AT(row)                                                                          \
  const int tg_i = (row) - TG_BEHIND;                                                              \
  const tg_axis tg_a0 = {tg_i, tg_start - tg_i, tg_end - tg_i, -TG_FAR, TG_FAR}
#define TG_STRIDES                                                                                 \
  TG_ROLLED for (int tg_row = tg_start - TG_WARM_UP; tg_row < tg_end; tg_row += TG_STEP)

// The `count` rows before those that a run computes.
#define TG_CARRY_IN(name, carry, count)                                                            \
  TG_EACH_ROW(TG_FIRST - count, TG_FIRST) TG_AT(name, tg_r) = TG_AT(carry, tg_r - TG_FIRST + count);
#define TG_CARRY_OUT(name, carry, count)                                                           \
  TG_EACH_ROW(0, count) TG_AT(carry, tg_r) = TG_AT(name, tg_r + TG_FIRST - count + TG_STEP);

// Entries of a column, for the rows from `first` to `end`.
#define TG_LOAD_ROWS(name, base, first, end, v, di, dj, dk)                                        \
  TG_EACH_ROW(first, end) {                                                                        \
    const int point_i = tg_i + tg_r;                                                               \
    TG_AT(name, tg_r - (base)) = TG_MEMORY(v, di, dj, dk);                                         \
  }
// Before the first stride, a column is as if a stride had come before. It holds the rows from `low`
// to `high` + TG_STEP, and `early` more that are on their way for the next stride.
#define TG_START_COLUMN(name, v, low, high, di, dj, dk, early)                                     \
  TG_REGISTERS(name, TG_STEP + high - low + early);                                                \
  {                                                                                                \
    const int tg_i = tg_start - TG_WARM_UP - TG_BEHIND;                                            \
    TG_LOAD_ROWS(name, low - TG_STEP, low, high + early, v, di, dj, dk)                            \
  }
// The last stride has no next one to load for.
#define TG_ADVANCE_COLUMN(name, v, low, high, di, dj, dk, early)                                   \
  TG_EACH_ROW(0, high - low + early) TG_AT(name, tg_r) = TG_AT(name, tg_r + TG_STEP);              \
  {                                                                                                \
    const int tg_i = tg_row - TG_BEHIND - (tg_row + TG_STEP < tg_end ? 0 : early);                 \
    TG_LOAD_ROWS(name, low, high + early, high + early + TG_STEP, v, di, dj, dk)                   \
  }
