// A command list: one block copies a script, and the buffers that fit, to shared memory, and walks
// the rounds of the script. The function tg_command() follows this text.

typedef struct { const real *from; real *to; int place, count; } tg_chunk;
typedef struct { tg_range range; int body, points; float inverse[2]; } tg_record;
typedef struct {
  tg_report report;
  const unsigned long long *script;
  int bytes, view_count, chunks, chunk_count, rounds, round_count, commands, unused;
} tg_arguments;
// Writes that other points must not see until the round is over.
typedef struct { real *to[TG_DEFERRED], value[TG_DEFERRED]; } tg_deferred;

// Exact for the few points of a tiny level, and quicker than a division.
#define TG_COMMAND_POINT                                                                           \
  const int tg_across = TG_DIMENSION > 2 ? tg_box.end[2] - tg_box.low[2] : 1;                      \
  const int tg_slice = TG_DIMENSION > 1 ? (int)((tg_point + 0.5f) * tg_it->inverse[0]) : tg_point; \
  const int tg_rest = tg_point - tg_slice * tg_across * (tg_box.end[1] - tg_box.low[1]);           \
  const int tg_row = TG_DIMENSION > 2 ? (int)((tg_rest + 0.5f) * tg_it->inverse[1]) : tg_rest;     \
  const int point_i = tg_box.low[0] + tg_slice;                                                    \
  const int point_j = TG_DIMENSION > 1 ? tg_box.low[1] + tg_row : 0;                               \
  const int point_k = TG_DIMENSION > 2 ? tg_box.low[2] + tg_rest - tg_row * tg_across : 0

// Runs every `tg_step`th point of a command from `tg_point` on.
#define TG_COMMAND                                                                                 \
  TG_INLINE void tg_command(tg_report tg_report_to, const char *tg_script, unsigned tg_code,       \
                            int tg_point, int tg_step, tg_deferred *tg_later)
TG_COMMAND;

TG_INLINE void tg_forget(tg_deferred *later) {
  TEGU_UNROLL for (int n = 0; n < TG_DEFERRED; n++) later->to[n] = 0;
}

TG_INLINE void tg_commit(const tg_deferred *later) {
  TEGU_UNROLL for (int n = 0; n < TG_DEFERRED; n++) if (later->to[n]) *later->to[n] = later->value[n];
}

#ifdef TEGU_HOST
#define TG_AS_IS
#define TG_SHARED_OUT(n, count) for (int n = 0; n < (count); n++)
#define TG_BY_WARP(n, count) for (int n = 0; n < (count); n++)
#define TG_IN_CHUNK(n, chunk) for (int n = 0; n < (chunk).count; n++)

TG_INLINE void tg_round(tg_report report, const char *script, const unsigned *commands, int count,
                        int shift, bool deferred) {
  tg_deferred later[TG_THREADS];
  const int threads = deferred ? count << shift : count, each = deferred ? shift : 0;
  for (int n = 0; n < threads; n++) {
    tg_forget(&later[n]);
    tg_command(report, script, commands[n >> each], n & ((1 << each) - 1), 1 << each, &later[n]);
  }
  for (int n = 0; deferred && n < threads; n++)
    tg_commit(&later[n]);
}
#else
#define TG_AS_IS _Pragma("unroll 1")
#define TG_SHARED_OUT(n, count) _Pragma("unroll 4") for (int n = threadIdx.x; n < (count); n += TG_THREADS)
#define TG_BY_WARP(n, count) for (int n = threadIdx.x / 32; n < (count); n += TG_THREADS / 32)
#define TG_IN_CHUNK(n, chunk) _Pragma("unroll 4") for (int n = threadIdx.x % 32; n < (chunk).count; n += 32)

TG_INLINE void tg_round(tg_report report, const char *script, const unsigned *commands, int count,
                        int shift, bool deferred) {
  const int thread = threadIdx.x;
  tg_deferred later;
  tg_forget(&later);
  if (thread >> shift < count)
    tg_command(report, script, commands[thread >> shift], thread & ((1 << shift) - 1), 1 << shift,
               &later);
  if (deferred) {
    TG_BARRIER;
    tg_commit(&later);
  }
  TG_BARRIER;
}
#endif

TG_KERNEL {
  TG_ENTER;
  tg_view *const views = (tg_view *)tg_shared;
  const tg_chunk *const chunks = (const tg_chunk *)(tg_shared + tg_args.chunks);
  const unsigned *const rounds = (const unsigned *)(tg_shared + tg_args.rounds);
  const unsigned *const commands = (const unsigned *)(tg_shared + tg_args.commands);
  TG_SHARED_OUT(n, tg_args.bytes / 8)((unsigned long long *)tg_shared)[n] = tg_args.script[n];
  TG_BARRIER;
  TG_SHARED_OUT(n, tg_args.view_count)
  if (!views[n].base)
    views[n].base = (real *)((char *)tg_shared + (long long)views[n].other);
  TG_BY_WARP(c, tg_args.chunk_count) {
    const tg_chunk chunk = chunks[c];
    TG_IN_CHUNK(n, chunk)((real *)(tg_shared + chunk.place))[n] = chunk.from ? chunk.from[n] : 0;
  }
  TG_BARRIER;
  for (unsigned n = 0, next = rounds[0]; n < (unsigned)tg_args.round_count; n++) {
    const unsigned round = next;
    next = rounds[n + 1];
    tg_round(tg_args.report, tg_shared, commands + (round & 0xffff), round >> 16 & 0xff,
             round >> 24 & 15, round >> 28);
  }
  TG_BY_WARP(c, tg_args.chunk_count) {
    const tg_chunk chunk = chunks[c];
    if (chunk.to)
      TG_IN_CHUNK(n, chunk) chunk.to[n] = ((const real *)(tg_shared + chunk.place))[n];
  }
}
