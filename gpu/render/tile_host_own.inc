// After tile_host.inc, for a shape that was chosen for the host. Its loops become vectors.

#define TG_SCALAR_POINTS TG_ALL_POINTS
#define TG_POINTS(...) TG_NEST(TG_VECTOR, tg_x0, tg_x1, tg_x2, __VA_ARGS__)

// Variables move by rows. Blank memory has no address, and a tile has no padding.
typedef struct { tg_axis axes[3]; tg_index strides[2]; } tg_frame;
#define TG_FRAME const tg_frame tg_here = {{tg_a0, tg_a1, tg_a2}, {tg_stride0, tg_stride1}}

static __attribute__((noinline)) void tg_move(const tg_frame *frame, real *tile, real *memory,
                                              bool stores, const int range[6]) {
  const int last = TG_DIMENSION - 1, length = range[2 * last + 1] - range[2 * last];
  const tg_axis *const axes = frame->axes;
  for (int x = range[0]; length > 0 && x < (last > 0 ? range[1] : range[0] + 1); x++)
    for (int y = range[2]; y < (last > 1 ? range[3] : range[2] + 1); y++) {
      real *near = tile + x * TG_P0 + y * TG_P1 + range[4];
      const tg_index far = TG_OFFSET(frame->strides[0], frame->strides[1], axes[0].first + x,
                                     axes[1].first + y, axes[2].first + range[4]);
      if (!memory)
        __builtin_memset(near, 0, length * sizeof(real));
      else
        __builtin_memcpy(stores ? memory + far : near, stores ? near : memory + far, length * sizeof(real));
    }
}

// Loads the stored points that lie outside a range, as slabs around it.
static __attribute__((noinline)) void tg_load_around(const tg_frame *frame, real *tile, real *memory,
                                                     const int range[6]) {
  const int spans[3] = {TG_B0, TG_B1, TG_B2};
  int rest[6];
  for (int axis = 0; axis < 3; axis++)
    rest[2 * axis] = 0, rest[2 * axis + 1] = tg_least(spans[axis], frame->axes[axis].high + 3);
  for (int axis = 0; axis < TG_DIMENSION; axis++) {
    const int end = rest[2 * axis + 1];
    const int low = tg_least(tg_most(range[2 * axis], 0), end);
    const int high = tg_least(tg_most(range[2 * axis + 1], low), end);
    rest[2 * axis + 1] = low;
    tg_move(frame, tile, memory, false, rest);
    rest[2 * axis] = high, rest[2 * axis + 1] = end;
    tg_move(frame, tile, memory, false, rest);
    rest[2 * axis] = low, rest[2 * axis + 1] = high;
  }
}
#define TG_LOAD_AROUND(v, ...)                                                                     \
  tg_load_around(&tg_here, (real *)tg_v##v, tg_args.views[v].base, (const int[]){__VA_ARGS__})
#define TG_STORE(v, ...)                                                                           \
  tg_move(&tg_here, (real *)tg_v##v, tg_args.views[v].other, true, (const int[]){__VA_ARGS__})
