// What a pass can use. TG_EACH shares items among the blocks of a launch, 32 at a time. TG_VOTE
// sets one bit of a word for each of those 32, and all of them must reach it.

#define tg_real(reals, at) (((const real *)(reals))[at])
#define tg_set_real(reals, at, value) (((real *)(reals))[at] = (real)(value))

#ifdef TEGU_HOST
#define TG_WORKERS 1
#define TG_SLICE(first, end, blocks, block)                                                        \
  tg_least((first) + (int)(((end) - (first) + 31LL) / 32 * (block) / (blocks)) * 32, end)
#define TG_EACH(item, first, end, blocks)                                                          \
  for (int item = TG_SLICE(first, end, blocks, TG_BLOCK(0)),                                       \
           tg_end = TG_SLICE(first, end, blocks, TG_BLOCK(0) + 1);                                 \
       item < tg_end; item++)
#define TG_VOTE(word, item, truth) ((word) = ((item) % 32 ? (word) : 0) | (unsigned)(truth) << (item) % 32)
#define tg_add(place, value) __atomic_fetch_add(place, value, __ATOMIC_RELAXED)
#define tg_or(place, value) __atomic_fetch_or(place, value, __ATOMIC_RELAXED)
#define tg_and(place, value) __atomic_fetch_and(place, value, __ATOMIC_RELAXED)
#define tg_count_bits __builtin_popcount
TG_INLINE unsigned long long tg_raise(unsigned long long *place, unsigned long long value) {
  unsigned long long before = __atomic_load_n(place, __ATOMIC_RELAXED);
  while (before < value &&
         !__atomic_compare_exchange_n(place, &before, value, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    ;
  return before;
}
#else
#define TG_WORKERS TG_THREADS
#define TG_EACH(item, first, end, blocks)                                                          \
  for (int item = (first) + TG_BLOCK(0) * TG_THREADS + (int)threadIdx.x; item < (end);             \
       item += (blocks) * TG_THREADS)
#ifdef TEGU_CUDA
#define TG_BALLOT(truth) __ballot_sync(~0u, truth)
#else
#define TG_BALLOT(truth) (unsigned)(__ballot(truth) >> (__lane_id() & 32))
#endif
#define TG_VOTE(word, item, truth)                                                                 \
  do {                                                                                             \
    const unsigned tg_votes = TG_BALLOT(truth);                                                    \
    if ((item) % 32 == 0)                                                                          \
      (word) = tg_votes;                                                                           \
  } while (0)
#define tg_add atomicAdd
#define tg_or atomicOr
#define tg_and atomicAnd
#define tg_raise atomicMax
#define tg_count_bits __popc
#endif
