// After tile.inc, on the host device. A block is one thread, which loops over the points of its
// tile, and a variable is an array of the tile's size.

#define TG_LANES (TG_DIMENSION == 1 ? TG_T0 : TG_DIMENSION == 2 ? TG_T1 : TG_T2)
#define TG_LANE (TG_DIMENSION == 1 ? tg_x0 : TG_DIMENSION == 2 ? tg_x1 : tg_x2)
#define TG_THREAD
#define TG_REGISTERS(name, count) real name[TG_T0][count][TG_T1][TG_T2] __attribute__((aligned(64)))
#define TG_AT(name, row) name[tg_strip][row][tg_x1][tg_x2]
#define TG_ALL_POINTS(...) TG_NEST(TG_ALONG, tg_x0, tg_x1, tg_x2, __VA_ARGS__)
#define TG_PLACE                                                                                   \
  const int tg_strip = TG_T0 == 1 ? 0 : tg_x0 / TG_ROWS, tg_r = tg_x0 - tg_strip * TG_ROWS
#define TG_POINT TG_PLACE; TG_INDICES
// The host skips the points of a harmless phase that are not needed.
#define TG_ANYWHERE(range, box) TG_POINTS range
#define TG_WITHIN_RANGE(range, box) TG_POINTS range
#define TG_IN_BOX 1
#define TG_STORED(axis) 0, (TG_WRAPS(axis) ? TG_B##axis : tg_least(TG_B##axis, tg_a##axis.high + 3))
#define TG_EVERY_POINT TG_POINTS(TG_STORED(0), TG_STORED(1), TG_STORED(2))
#define TG_LINE(axis, turn, ...) TG_SCALAR_POINTS(__VA_ARGS__)
