// Reductions. Each block leaves its TG_RESULTS partial results in pinned memory, where the host
// combines them in a fixed order. On the host device a total has TG_LANES parts, one per lane.

enum { TG_SUM, TG_MIN, TG_MAX, TG_OR, TG_INTEGER, TG_UNSIGNED = 8 };

#define TG_LESS(kind, a, b)                                                                        \
  ((kind) & TG_UNSIGNED ? (unsigned long long)(a) < (unsigned long long)(b) : (a) < (b))
// Unlike fmin and fmax, these keep a NaN.
#define TG_COMBINE(kind, a, b)                                                                     \
  (((kind) & 3) == TG_SUM   ? (a) + (b)                                                            \
   : ((kind) & 3) == TG_MIN ? (TG_LESS(kind, b, a) || (b) != (b) ? (b) : (a))                      \
   : ((kind) & 3) == TG_MAX ? (TG_LESS(kind, a, b) || (b) != (b) ? (b) : (a))                      \
                            : (a) || (b))

TG_INLINE tg_number tg_combine(int kind, tg_number a, tg_number b) {
  if (kind & TG_INTEGER)
    a.integer = TG_COMBINE(kind, a.integer, b.integer);
  else
    a.number = TG_COMBINE(kind, a.number, b.number);
  return a;
}

#define TG_TOTAL(type, name, count, start)                                                         \
  type name[count][TG_LANES];                                                                      \
  for (int tg_n = 0; tg_n < (count); tg_n++)                                                       \
    for (int tg_lane = 0; tg_lane < TG_LANES; tg_lane++)                                           \
  name[tg_n][tg_lane] = (start)

#define TG_PARTIAL(result) tg_args.report.partials[tg_block_number * TG_RESULTS + (result)].integer

#ifdef TEGU_HOST
#define TG_BEGIN_RESULTS
#define TG_RESULT(kind, member, name, first, count)                                                \
  for (int tg_n = 0; tg_n < (count); tg_n++) {                                                     \
    tg_number tg_all, tg_one;                                                                      \
    tg_all.member = name[tg_n][0];                                                                 \
    for (int tg_lane = 1; tg_lane < TG_LANES; tg_lane++)                                           \
      tg_one.member = name[tg_n][tg_lane], tg_all = tg_combine(kind, tg_all, tg_one);              \
    TG_PARTIAL((first) + tg_n) = tg_all.integer;                                                   \
  }
#else
#ifdef TEGU_CUDA
#define TG_SHUFFLE(value, distance) __shfl_down_sync(~0u, value, distance)
#else
#define TG_SHUFFLE(value, distance) __shfl_down(value, distance, 32)
#endif
template <bool sums, typename T> TG_INLINE auto tg_widened(T value) {
  if constexpr (sums)
    return (double)value;
  else
    return value;
}
// Each warp leaves its results in shared memory, TG_BATCH at a time, and a thread combines each.
#define TG_WARP_RESULT(warp, result) ((tg_number *)tg_shared)[(warp) * TG_BATCH + (result) % TG_BATCH]
#define TG_SEND(result, kind_of_result)                                                            \
  {                                                                                                \
    const int tg_result = (result), tg_kind = (kind_of_result);                                    \
    tg_number tg_all = TG_WARP_RESULT(0, tg_result);                                               \
    TEGU_UNROLL for (int tg_warp = 1; tg_warp < TG_THREADS / 32; tg_warp++) tg_all =               \
        tg_combine(tg_kind, tg_all, TG_WARP_RESULT(tg_warp, tg_result));                           \
    TG_PARTIAL(tg_result) = tg_all.integer;                                                        \
  }
#define TG_BEGIN_RESULTS TG_BARRIER;
#define TG_RESULT(kind, member, name, first, count)                                                \
  for (int tg_n = 0; tg_n < (count); tg_n++) {                                                     \
    auto tg_value = tg_widened<(kind) == TG_SUM>(name[tg_n][0]);                                   \
    TEGU_UNROLL for (int tg_distance = 16; tg_distance; tg_distance /= 2) {                        \
      const auto tg_other = TG_SHUFFLE(tg_value, tg_distance);                                     \
      tg_value = TG_COMBINE(kind, tg_value, tg_other);                                             \
    }                                                                                              \
    if (threadIdx.x % 32 == 0)                                                                     \
      TG_WARP_RESULT(threadIdx.x / 32, (first) + tg_n).member = tg_value;                          \
    if (((first) + tg_n) % TG_BATCH == TG_BATCH - 1 || (first) + tg_n == TG_RESULTS - 1) {         \
      TG_BARRIER;                                                                                  \
      if (threadIdx.x <= ((first) + tg_n) % TG_BATCH)                                              \
        TG_SEND(((first) + tg_n) / TG_BATCH * TG_BATCH + threadIdx.x, TG_KIND_OF(tg_result))       \
      if ((first) + tg_n < TG_RESULTS - 1)                                                         \
        TG_BARRIER;                                                                                \
    }                                                                                              \
  }
#endif
