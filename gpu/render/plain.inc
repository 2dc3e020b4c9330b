// A plain kernel: blocks share the points of a range, and each point uses memory directly.

#define TG_LANES 1
#define TG_LANE 0

#ifdef TEGU_HOST
#define TG_SHARE(range, block)                                                                     \
  ((range).low[0] + (int)((long long)((range).end[0] - (range).low[0]) * (block) / tg_blocks))
#define TG_RANGE(last, range)                                                                      \
  TG_NEST(last, point_i, point_j, point_k, TG_SHARE(range, tg_block_number),                             \
          TG_SHARE(range, tg_block_number + 1), (range).low[1], (range).end[1], (range).low[2],    \
          (range).end[2])
#define TG_RANGE_POINT(range)
#else
#define TG_EXTENT(range, axis)                                                                     \
  (axis < TG_DIMENSION ? (unsigned long long)((range).end[axis] - (range).low[axis]) : 1)
#define TG_RANGE(last, range)                                                                      \
  for (unsigned long long tg_point = (unsigned long long)tg_block_number * TG_THREADS + threadIdx.x; \
       tg_point < TG_EXTENT(range, 0) * TG_EXTENT(range, 1) * TG_EXTENT(range, 2);                 \
       tg_point += (unsigned long long)tg_blocks * TG_THREADS)
#define TG_RANGE_POINT(range)                                                                      \
  const unsigned long long tg_row = tg_point / TG_EXTENT(range, 2);                                \
  const unsigned long long tg_slice = tg_row / TG_EXTENT(range, 1);                                \
  const int point_i = (range).low[0] + (int)tg_slice;                                              \
  const int point_j = (range).low[1] + (int)(tg_row - tg_slice * TG_EXTENT(range, 1));             \
  const int point_k = (range).low[2] + (int)(tg_point - tg_row * TG_EXTENT(range, 2))
#endif
