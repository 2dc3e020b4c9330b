// After tile_host.inc, for a shape that was chosen for a GPU. The host runs these in tests, and
// while it warms a cache.

#if TG_MARCHES
#define TG_SCALAR_POINTS(...) TG_STEP_POINTS(__VA_ARGS__)
#define TG_STEP_POINTS(l0, h0, ...)                                                                \
  TG_ALL_POINTS(tg_most(l0, TG_FIRST), tg_least(h0, TG_FIRST + TG_STEP), __VA_ARGS__)
#else
#define TG_SCALAR_POINTS TG_ALL_POINTS
#endif
#define TG_POINTS TG_SCALAR_POINTS
// For a single strip, whose rows may then lie anywhere.
#define TG_EACH_ROW(low, high)                                                                     \
  TG_ALL_POINTS(low, high, TG_STORED(1), TG_STORED(2))                                             \
  for (int tg_strip = 0, tg_r = tg_x0, tg_once = 1, point_j = TG_INDEX_OF(1, tg_x1),               \
           point_k = TG_INDEX_OF(2, tg_x2); tg_once; tg_once = 0)
#define TG_WHOLE_STRIP                                                                             \
  TG_NEST(TG_ALONG, tg_strip, tg_x1, tg_x2, 0, TG_T0, 0, TG_T1, 0, TG_T2) TG_ALONG(tg_r, 0, TG_ROWS)
#define TG_PAIRS_ANYWHERE(range, box) TG_POINTS range
#define TG_PAIRS_WITHIN_RANGE(range, box) TG_POINTS range
#define TG_KEEPS(second) (tg_odd == second)
#define TG_PAIR_POINT                                                                              \
  const int tg_strip = tg_x0 / TG_ROWS, tg_r = tg_x0 % TG_ROWS & ~1;                               \
  const bool tg_odd = tg_x0 & 1;                                                                   \
  TG_INDICES;                                                                                      \
  if (!(TG_COLOUR))                                                                                \
  continue
#define TG_OUTSIDE(...) if (!TG_COVERS(__VA_ARGS__)) TG_EVERY_POINT if (!TG_INSIDE(__VA_ARGS__))
#define TG_COLUMN(name, v, low, high, di, dj, dk)                                                  \
  TG_REGISTERS(name, TG_ROWS + high - low);                                                        \
  TG_NEST(TG_ALONG, tg_strip, tg_x1, tg_x2, 0, TG_T0, 0, TG_T1, 0, TG_T2)                          \
  for (int tg_r = low; tg_r < TG_ROWS + high; tg_r++) {                                            \
    const int tg_x0 = tg_strip * TG_ROWS + tg_r;                                                   \
    TG_INDICES;                                                                                    \
    TG_AT(name, tg_r - low) = TG_MEMORY(v, di, dj, dk);                                            \
  }
