// A kernel over lists of cells. gpu/sparse.h describes the tables.

#define TG_LANES 1
#define TG_LANE 0
#define TG_RING (TG_DIMENSION == 1 ? 3 : TG_DIMENSION == 2 ? 9 : 27)

typedef struct {
  const int *neighbours, *homes, *parents, *children, *guards, *lists, *starts;
  long long layer_stride;
} tg_tables;
typedef struct { short set; unsigned short zones; int first_level, last_level; } tg_span;

#ifdef TEGU_HOST
#define TG_APART static __attribute__((noinline, pure))
#else
#define TG_APART static __device__ __attribute__((noinline, pure))
#endif

#define TG_HALF(cell, axis) ((axis) < TG_DIMENSION ? (cell) >> (TG_DIMENSION - 1 - (axis)) & 1 : 0)

// The cell at an offset of at most 2.
TG_INLINE int tg_near(const int *neighbours, int cell, int i, int j, int k) {
  const int x = TG_HALF(cell, 0) + i + 2, y = TG_HALF(cell, 1) + j + 2, z = TG_HALF(cell, 2) + k + 2;
  const int *around = neighbours + (long long)TG_RING * (cell >> TG_DIMENSION);
#if TG_DIMENSION == 1
  return around[x >> 1] + (x & 1);
#elif TG_DIMENSION == 2
  return around[(x >> 1) * 3 + (y >> 1)] + (x & 1) * 2 + (y & 1);
#else
  return around[(x >> 1) * 9 + (y >> 1) * 3 + (z >> 1)] + (x & 1) * 4 + (y & 1) * 2 + (z & 1);
#endif
}

TG_INLINE int tg_hop(int offset) { return tg_most(-2, tg_least(offset, 2)); }

#define TG_IS_FAR(i, j, k) ((unsigned)((i) + 2) > 4 || (unsigned)((j) + 2) > 4 || (unsigned)((k) + 2) > 4)

// It is seldom needed, and a copy at each offset that the data decide would be slow to compile.
TG_APART int tg_far(const int *neighbours, int cell, int i, int j, int k) {
  while (i | j | k) {
    cell = tg_near(neighbours, cell, tg_hop(i), tg_hop(j), tg_hop(k));
    i -= tg_hop(i), j -= tg_hop(j), k -= tg_hop(k);
  }
  return cell;
}

// The cell at any offset. For constants, and for offsets of known size, the tests fold away.
TG_INLINE int tg_moved(const int *neighbours, int cell, int i, int j, int k) {
  if (!(i | j | k))
    return cell;
  return TG_IS_FAR(i, j, k) ? tg_far(neighbours, cell, i, j, k) : tg_near(neighbours, cell, i, j, k);
}

#define TG_CHILD(i, j, k)                                                                          \
  (TG_DIMENSION == 1 ? (i) & 1 : TG_DIMENSION == 2 ? ((i) & 1) * 2 + ((j) & 1)                     \
                                                   : ((i) & 1) * 4 + ((j) & 1) * 2 + ((k) & 1))
#define TG_FROM_POINT(i, j, k) tg_moved(tg_neighbours, tg_cell, i, j, k)
#define TG_FROM_PARENT(i, j, k) tg_moved(tg_neighbours, tg_parents[tg_cell >> TG_DIMENSION], i, j, k)
#define TG_FROM_CHILD(i, j, k)                                                                     \
  (tg_children[TG_FROM_POINT((i) >> 1, (j) >> 1, (k) >> 1)] + TG_CHILD(i, j, k))

#define TG_TABLE_PARAMETERS                                                                        \
  const int *__restrict__ tg_neighbours, const int *__restrict__ tg_homes,                         \
      const int *__restrict__ tg_parents, const int *__restrict__ tg_children,                     \
      const int *__restrict__ tg_guards, const int *__restrict__ tg_lists
#define TG_TABLES(tables)                                                                          \
  (tables).neighbours, (tables).homes, (tables).parents, (tables).children, (tables).guards,       \
      (tables).lists

TG_INLINE int tg_start(const int *starts, int set, int level) {
  return set < 0 ? 0 : starts[set * (TG_LEVELS + 1) + tg_most(0, tg_least(level, TG_LEVELS))];
}

typedef struct { short code, count; int bytes; tg_span spans[2]; } tg_record_start;

// Finds the cells of two spans, whose levels count from `level`.
#define TG_FIND_CELLS(spans, level)                                                                \
  const int *const tg_starts = tg_args.tables.starts;                                              \
  const int tg_first = tg_start(tg_starts, (spans)[0].set, (level) + (spans)[0].first_level);      \
  const int tg_second = tg_start(tg_starts, (spans)[1].set, (level) + (spans)[1].first_level);     \
  const int tg_split =                                                                             \
      tg_start(tg_starts, (spans)[0].set, (level) + (spans)[0].last_level + 1) - tg_first;         \
  const int tg_count = tg_split +                                                                  \
      tg_start(tg_starts, (spans)[1].set, (level) + (spans)[1].last_level + 1) - tg_second
#define TG_PLACE(n) ((n) < tg_split ? tg_first + (n) : tg_second + (n) - tg_split)
#define TG_CELL(place)                                                                             \
  const int tg_cell = tg_lists[place];                                                             \
  const int *const tg_home = tg_homes + 4LL * (tg_cell >> TG_DIMENSION);                           \
  const int point_i = 2 * tg_home[0] + TG_HALF(tg_cell, 0), point_level = tg_home[3];              \
  const int point_j = TG_DIMENSION > 1 ? 2 * tg_home[1] + TG_HALF(tg_cell, 1) : 0;                 \
  const int point_k = TG_DIMENSION > 2 ? 2 * tg_home[2] + TG_HALF(tg_cell, 2) : 0

#ifdef TEGU_HOST
#define TG_SHARE_OF(n, count)                                                                      \
  for (int n = (int)((long long)(count) * tg_block_number / tg_args.blocks),                       \
           tg_end = (int)((long long)(count) * (tg_block_number + 1) / tg_args.blocks);            \
       n < tg_end; n++)
#define TG_EACH_OF_ROUND(stage, n, stages)                                                         \
  for (int stage = 0; stage < (stages); stage++)                                                   \
  TG_SHARE_OF(n, tg_count)
#else
// A warp takes 32 cells of one stage, and the next warp the same cells of the next stage, which
// finds the tables in the cache.
#define TG_EACH_OF_ROUND(stage, n, stages)                                                         \
  for (unsigned tg_warp = (unsigned)tg_block_number * (TG_THREADS / 32) + threadIdx.x / 32;        \
       tg_warp < (unsigned)((tg_count + 31) / 32) * (stages);                                      \
       tg_warp += tg_args.blocks * (TG_THREADS / 32))                                              \
    if (const int stage = (int)(tg_warp % (stages)),                                               \
        n = (int)(tg_warp / (stages) * 32 + threadIdx.x % 32);                                     \
        n < tg_count)
#define TG_SHARE_OF(n, count)                                                                      \
  TG_ROLLED for (int n = (int)tg_block_number * TG_THREADS + (int)threadIdx.x; n < (count);        \
                 n += tg_args.blocks * TG_THREADS)
#endif
