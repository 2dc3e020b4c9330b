// Reductions. Each block leaves a partial result, and the last to do so combines them all, in an
// order that does not depend on timing. On the host a total has TG_LANES parts, one per lane.

enum { TG_SUM, TG_MIN, TG_MAX, TG_OR, TG_INTEGER };

// Unlike fmin and fmax, these keep a NaN.
#define TG_COMBINE(kind, a, b)                                                                     \
  (((kind) & 3) == TG_SUM   ? (a) + (b)                                                            \
   : ((kind) & 3) == TG_MIN ? ((b) < (a) || (b) != (b) ? (b) : (a))                                \
   : ((kind) & 3) == TG_MAX ? ((b) > (a) || (b) != (b) ? (b) : (a))                                \
                            : (a) || (b))

TG_INLINE tg_number tg_combine(int kind, tg_number a, tg_number b) {
  if (kind & TG_INTEGER)
    a.integer = TG_COMBINE(kind, a.integer, b.integer);
  else
    a.number = TG_COMBINE(kind, a.number, b.number);
  return a;
}

TG_INLINE tg_number tg_identity(int kind) {
  const long long infinity = 0x7ff0000000000000LL, largest = 0x7fffffffffffffffLL;
  tg_number identity;
  identity.integer = kind == TG_MIN                ? infinity
                     : kind == TG_MAX              ? infinity | ~largest
                     : kind == TG_MIN + TG_INTEGER ? largest
                     : kind == TG_MAX + TG_INTEGER ? ~largest
                                                   : 0;
  return identity;
}

#ifdef TEGU_HOST
#define TG_EACH_BLOCK(n, blocks) for (int n = 0; n < (blocks); n++)
TG_INLINE tg_number tg_across_block(int kind, tg_number value) { return value; }
TG_INLINE bool tg_is_last(tg_report report, int blocks) {
  return __atomic_add_fetch(report.ticket, 1, __ATOMIC_ACQ_REL) == (unsigned)blocks;
}
#else
#define TG_EACH_BLOCK(n, blocks) _Pragma("unroll 4") for (int n = threadIdx.x; n < (blocks); n += TG_THREADS)
TG_INLINE tg_number tg_across_lanes(int kind, tg_number value) {
  TEGU_UNROLL for (int distance = 16; distance; distance /= 2) {
    tg_number other;
#ifdef TEGU_CUDA
    other.integer = __shfl_down_sync(~0u, value.integer, distance);
#else
    other.integer = __shfl_down(value.integer, distance, 32);
#endif
    value = tg_combine(kind, value, other);
  }
  return value;
}

// The leader gets the result.
TG_INLINE tg_number tg_across_block(int kind, tg_number value) {
  __shared__ tg_number warps[32];
  value = tg_across_lanes(kind, value);
  TG_BARRIER;
  if (threadIdx.x % 32 == 0)
    warps[threadIdx.x / 32] = value;
  TG_BARRIER;
  if (threadIdx.x < 32)
    value = tg_across_lanes(kind, threadIdx.x < TG_THREADS / 32 ? warps[threadIdx.x] : tg_identity(kind));
  return value;
}

TG_INLINE bool tg_is_last(tg_report report, int blocks) {
  __shared__ bool last;
  if (TG_LEADER) {
    __threadfence();
    last = atomicAdd(report.ticket, 1u) + 1 == (unsigned)blocks;
    if (last)
      __threadfence();
  }
  TG_BARRIER;
  return last;
}
#endif

#define TG_TOTAL(type, name, count, identity)                                                      \
  type name[count][TG_LANES];                                                                      \
  for (int tg_n = 0; tg_n < (count); tg_n++)                                                       \
    for (int tg_lane = 0; tg_lane < TG_LANES; tg_lane++)                                           \
  name[tg_n][tg_lane] = (identity)

#define TG_LEAVE_PARTIALS(kind, member, name, first, count)                                        \
  for (int tg_n = 0; tg_n < (count); tg_n++) {                                                     \
    tg_number tg_all = tg_identity(kind), tg_one;                                                  \
    for (int tg_lane = 0; tg_lane < TG_LANES; tg_lane++)                                           \
      tg_one.member = name[tg_n][tg_lane], tg_all = tg_combine(kind, tg_all, tg_one);              \
    tg_all = tg_across_block(kind, tg_all);                                                        \
    if (TG_LEADER)                                                                                 \
      tg_args.report.partials[(long long)((first) + tg_n) * tg_blocks + tg_block_number].integer = \
          tg_all.integer;                                                                          \
  }

TG_INLINE void tg_gather(tg_report report, int kind, int first, int count, int blocks) {
  for (int result = first; result < first + count; result++) {
    tg_number all = tg_identity(kind), one;
    TG_EACH_BLOCK(n, blocks) {
      one.integer = report.partials[(long long)result * blocks + n].integer;
      all = tg_combine(kind, all, one);
    }
    all = tg_across_block(kind, all);
    if (TG_LEADER)
      report.results[result].integer = all.integer;
  }
}

TG_INLINE void tg_announce(tg_report report) {
  if (TG_LEADER) {
    *report.ticket = 0;
    TG_FENCE;
    report.status->finished = report.serial;
  }
}
