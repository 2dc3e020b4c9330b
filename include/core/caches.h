/**
# Lists of cells

They are on the host, and so is `foreach_cache()`. Programs free the member `p` themselves. */

typedef struct {
  int i, j, k, level, flags;
} Index;

typedef struct {
  Index * p;
  int n, nm; // entries in use, and allocated
} Cache;

static inline void tegu_resize_cache (Cache * cache, int room)
{
  cache->nm = room;
  cache->p = tegu_reallocate (cache->p, room, sizeof (Index));
}

static inline void cache_append (Cache * cache, Point where, unsigned short flags)
{
  if (cache->n >= cache->nm)
    tegu_resize_cache (cache, 2*cache->n + 16);
  Index entry = {where.i, where.j, where.k, where.level, flags};
  cache->p[cache->n++] = entry;
}

static inline void cache_shrink (Cache * cache)
{
  tegu_resize_cache (cache, cache->n + 1);
}

static inline Point tegu_cached_point (Index entry)
{
#if _MPI && TEGU_TREE && !_GPU // the program may write there
  tegu_ranks_wrote_alone = true;
#endif
  Point where = {.n = {1, 1, 1}};
  foreach_dimension()
    where.n.x = Dimensions.x << max (entry.level, 0);
  where.i = entry.i, where.j = entry.j, where.k = entry.k, where.level = entry.level;
  return tegu_neighbor_of (where);
}

/**
One thread runs it, so a reduction needs nothing more, except between ranks. */

#if _MPI
macro foreach_cache (Cache cache)
#else
macro foreach_cache (Cache cache, Reduce reductions = None)
#endif
{
  for (int tegu_entry = 0; tegu_entry < cache.n; tegu_entry++) {
    Point point = tegu_cached_point (cache.p[tegu_entry]);
    {...}
  }
}
