// Reductions. Each block leaves its TG_RESULTS partial results in pinned memory, where the host
// combines them in a fixed order. On the host device a total has TG_LANES parts, one per lane.
//
// A sum of reals is TG_PAIRED: beside it goes the rest that its roundings have lost. It then hardly
// ever depends on the order of its terms, which each kind of kernel chooses. A total holds its rests
// after its sums, and so does a block's record if TG_HAS_RESTS.

enum { TG_SUM, TG_MIN, TG_MAX, TG_OR, TG_INTEGER, TG_UNSIGNED = 8, TG_PAIRED = 16 };

#define TG_LESS(kind, a, b)                                                                        \
  ((kind) & TG_UNSIGNED ? (unsigned long long)(a) < (unsigned long long)(b) : (a) < (b))
// Unlike fmin and fmax, these keep a NaN.
#define TG_COMBINE(kind, a, b)                                                                     \
  (((kind) & 3) == TG_SUM   ? (a) + (b)                                                            \
   : ((kind) & 3) == TG_MIN ? (TG_LESS(kind, b, a) || (b) != (b) ? (b) : (a))                      \
   : ((kind) & 3) == TG_MAX ? (TG_LESS(kind, a, b) || (b) != (b) ? (b) : (a))                      \
                            : (a) || (b))

// Knuth's exact sum of two numbers.
TG_INLINE void tg_add_up(double *sum, double *rest, double term) {
  const double before = *sum, after = before + term, taken = after - before;
  *rest += (before - (after - taken)) + (term - taken);
  *sum = after;
}

typedef struct { tg_number value; double rest; } tg_partial;

TG_INLINE tg_partial tg_combine(int kind, tg_partial a, tg_partial b) {
  if (kind == TG_PAIRED)
    a.rest += b.rest, tg_add_up(&a.value.number, &a.rest, b.value.number);
  else if (kind & TG_INTEGER)
    a.value.integer = TG_COMBINE(kind, a.value.integer, b.value.integer);
  else
    a.value.number = TG_COMBINE(kind, a.value.number, b.value.number);
  return a;
}

#define TG_TOTAL(type, name, count, start)                                                         \
  type name[count][TG_LANES];                                                                      \
  for (int tg_n = 0; tg_n < (count); tg_n++)                                                       \
    for (int tg_lane = 0; tg_lane < TG_LANES; tg_lane++)                                           \
  name[tg_n][tg_lane] = (start)

#define TG_REST_OF(kind, name, count, lane) ((kind) == TG_PAIRED ? (double)name[((kind) == TG_PAIRED) * (count) + tg_n][lane] : 0)

#define TG_DELIVER(result, partial)                                                                \
  {                                                                                                \
    volatile tg_number *const tg_to =                                                              \
        tg_args.report.partials + tg_block_number * TG_RESULTS * (1 + TG_HAS_RESTS) + (result);    \
    tg_to[0].integer = (partial).value.integer;                                                    \
    if (TG_HAS_RESTS)                                                                              \
      tg_to[TG_RESULTS].number = (partial).rest;                                                   \
  }

#ifdef TEGU_HOST
#define TG_BEGIN_RESULTS
#define TG_RESULT(kind, member, name, first, count)                                                \
  for (int tg_n = 0; tg_n < (count); tg_n++) {                                                     \
    tg_partial tg_all, tg_one;                                                                     \
    for (int tg_lane = 0; tg_lane < TG_LANES; tg_lane++) {                                         \
      tg_one.value.member = name[tg_n][tg_lane], tg_one.rest = TG_REST_OF(kind, name, count, tg_lane); \
      tg_all = tg_lane ? tg_combine(kind, tg_all, tg_one) : tg_one;                                \
    }                                                                                              \
    TG_DELIVER((first) + tg_n, tg_all)                                                             \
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
template <int kind, typename T> TG_INLINE void tg_take_from_lane(T &value, double &rest, int distance) {
  const T other = TG_SHUFFLE(value, distance);
  if constexpr (kind == TG_PAIRED)
    rest += TG_SHUFFLE(rest, distance), tg_add_up(&value, &rest, other);
  else
    value = TG_COMBINE(kind, value, other);
}
// Each warp leaves its results in shared memory, TG_BATCH at a time, and a thread combines each.
#define TG_WARP_RESULT(warp, result) ((tg_partial *)tg_shared)[(warp) * TG_BATCH + (result) % TG_BATCH]
#define TG_SEND(result, kind_of_result)                                                            \
  {                                                                                                \
    const int tg_result = (result), tg_kind = (kind_of_result);                                    \
    tg_partial tg_all = TG_WARP_RESULT(0, tg_result);                                              \
    TEGU_UNROLL for (int tg_warp = 1; tg_warp < TG_THREADS / 32; tg_warp++) tg_all =               \
        tg_combine(tg_kind, tg_all, TG_WARP_RESULT(tg_warp, tg_result));                           \
    TG_DELIVER(tg_result, tg_all)                                                                  \
  }
#define TG_BEGIN_RESULTS TG_BARRIER;
#define TG_RESULT(kind, member, name, first, count)                                                \
  for (int tg_n = 0; tg_n < (count); tg_n++) {                                                     \
    auto tg_value = tg_widened<(kind) == TG_SUM>(name[tg_n][0]);                                   \
    double tg_rest = TG_REST_OF(kind, name, count, 0);                                             \
    TEGU_UNROLL for (int tg_distance = 16; tg_distance; tg_distance /= 2)                          \
      tg_take_from_lane<kind>(tg_value, tg_rest, tg_distance);                                     \
    if (threadIdx.x % 32 == 0) {                                                                   \
      TG_WARP_RESULT(threadIdx.x / 32, (first) + tg_n).value.member = tg_value;                    \
      if (TG_HAS_RESTS)                                                                            \
        TG_WARP_RESULT(threadIdx.x / 32, (first) + tg_n).rest = tg_rest;                           \
    }                                                                                              \
    if (((first) + tg_n) % TG_BATCH == TG_BATCH - 1 || (first) + tg_n == TG_RESULTS - 1) {         \
      TG_BARRIER;                                                                                  \
      if (threadIdx.x <= ((first) + tg_n) % TG_BATCH)                                              \
        TG_SEND(((first) + tg_n) / TG_BATCH * TG_BATCH + threadIdx.x, TG_KIND_OF(tg_result))       \
      if ((first) + tg_n < TG_RESULTS - 1)                                                         \
        TG_BARRIER;                                                                                \
    }                                                                                              \
  }
#endif
