// Kernels for fields with layers. See gpu/plan/layered.h.

#define TG_LANES 1
#define TG_LANE 0

typedef struct { tg_view view; long long blank_layers; } tg_layered_view;

#ifdef TEGU_HOST
#define TG_THREAD(thread) for (int thread = 0; thread < TG_THREADS; thread++)
#define TG_IN_BLOCK(point, count) for (unsigned point = 0; point < (count); point++)
#define TG_PARAMETERS const tg_arguments tg_args, const int *tg_block, char *const tg_shared
#define TG_PASSED tg_args, tg_block, tg_shared
#else
#define TG_THREAD(thread) if (const int thread = threadIdx.x; true)
#define TG_IN_BLOCK(point, count)                                                                  \
  TG_ROLLED for (unsigned point = threadIdx.x; point < (count); point += TG_THREADS)
#define TG_PARAMETERS const tg_arguments &tg_args, char *const tg_shared
#define TG_PASSED tg_args, tg_shared
#endif

#define TG_SLICE(has_slices)                                                                       \
  const int point_first_layer = has_slices ? TG_BLOCK(1) : 0;                                      \
  const int point_layer_step = has_slices ? tg_args.slices : 1

// The strides of all variables on the level are those of one, so that they share their indices.
#define TG_SLOT_VIEW(variable, model, old)                                                         \
  {tg_field##variable, old,                                                                        \
   {tg_args.views[model].view.stride[0], tg_args.views[model].view.stride[1]},                     \
   tg_args.views[model].view.layer_stride}

#define TG_IN_BOX(box)                                                                             \
  ((point_i >= (box).low[0]) & (point_i < (box).end[0]) & (point_j >= (box).low[1]) &              \
   (point_j < (box).end[1]))

// ---- Loops: blocks take tiles of the range in turn. With `rows` = 2 a thread has a pair of points.

#define TG_TILES                                                                                   \
  TG_ROLLED for (unsigned tg_tile = TG_BLOCK(0); tg_tile < (unsigned)tg_args.tiles;                \
                 tg_tile += tg_args.range.blocks) TG_THREAD(tg_thread)
#define TG_TILE_POINT(rows)                                                                        \
  const unsigned tg_tile_row = tg_tile / tg_args.tiles_across;                                     \
  const int tg_across = (tg_tile - tg_tile_row * tg_args.tiles_across) << tg_args.width_shift;     \
  int point_i = tg_args.range.low[0] +                                                             \
                rows * (int)(tg_tile_row * (TG_THREADS >> tg_args.width_shift) +                   \
                             (tg_thread >> tg_args.width_shift));                                  \
  const int point_j =                                                                              \
      tg_args.range.low[1] + tg_across + (tg_thread & ((1 << tg_args.width_shift) - 1));           \
  const int point_k = 0

#define TG_CLEAR(variable, model)                                                                  \
  TG_ROLLED for (int tg_layer = point_first_layer;                                                 \
                 tg_layer < (int)tg_args.views[variable].blank_layers;                             \
                 tg_layer += point_layer_step)                                                     \
    tg_field##variable[TG_IN_VIEW(tg_args.views[model].view, point_i, point_j, 0) +                \
                       tg_layer * (tg_index)tg_args.views[model].view.layer_stride] = 0;

// ---- Fills: the threads of a block share the points of each.

#define TG_WIDTH(box) (unsigned)((box).end[1] - (box).low[1])
#define TG_FILL(box) TG_IN_BLOCK(tg_point, ((box).end[0] - (box).low[0]) * TG_WIDTH(box))
#define TG_FILL_POINT(box)                                                                         \
  const unsigned tg_row = tg_point / TG_WIDTH(box);                                                \
  const int point_i = (box).low[0] + (int)tg_row;                                                  \
  const int point_j = (box).low[1] + (int)(tg_point - tg_row * TG_WIDTH(box)), point_k = 0
