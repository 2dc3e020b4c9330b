// A marching kernel, after tile.inc. Each stride is a tile of its own along axis 0, whose first
// TG_BEHIND rows lie before those that it owns.

enum { TG_FAR = 1024 }; // no end of the axis is in sight

#define TG_SEGMENT                                                                                 \
  const int tg_start = tg_args.marched[0] + TG_BLOCK(TG_DIMENSION - 1) * tg_args.segment_rows;     \
  const int tg_end = tg_least(tg_start + tg_args.segment_rows, tg_args.marched[1])
#define TG_STRIDE_AT(row)                                                                          \
  const int tg_i = (row) - TG_BEHIND;                                                              \
  const tg_axis tg_a0 = {tg_i, tg_start - tg_i, tg_end - tg_i, -TG_FAR, TG_FAR}
#define TG_STRIDES                                                                                 \
  TG_ROLLED for (int tg_row = tg_start - TG_WARM_UP; tg_row < tg_end; tg_row += TG_STEP)
#define TG_GOES_ON (tg_row + TG_STEP < tg_end)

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
#define TG_ADVANCE_COLUMN(name, v, low, high, di, dj, dk, early)                                   \
  TG_EACH_ROW(0, high - low + early) TG_AT(name, tg_r) = TG_AT(name, tg_r + TG_STEP);              \
  if (!early || TG_GOES_ON)                                                                        \
  TG_LOAD_ROWS(name, low, high + early, high + early + TG_STEP, v, di, dj, dk)
