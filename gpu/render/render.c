#include "gpu/plan/layered.h"
#include "gpu/render/source.h"

char *tegu_render(const TeguStep *step) {
  if (step->route == TEGU_TILED)
    return tegu_render_tile(step);
  if (step->route == TEGU_LAYERED)
    return tegu_render_layered(step);
  return step->route == TEGU_LISTED ? tegu_render_list(step) : tegu_render_plain(step);
}

size_t tegu_kernel_shared_bytes(const TeguStep *step) {
  if (step->route == TEGU_LISTED)
    return (size_t)tegu_device_profile()->block_shared_bytes;
  if (step->route == TEGU_PLAIN)
    return tegu_result_scratch_bytes(step, TEGU_PLAIN_THREADS);
  if (step->route == TEGU_LAYERED)
    return tegu_result_scratch_bytes(step, TEGU_LOOP_THREADS);
  const TeguTile *tile = step->tile;
  return (size_t)tegu_most(tegu_shared_bytes(tile, &tile->shape, tile->planes),
                           (int)tegu_result_scratch_bytes(step, tegu_thread_count(&tile->shape)));
}
