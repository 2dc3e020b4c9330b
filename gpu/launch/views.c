#include "gpu/launch/views.h"

void tegu_start_kernel(const TeguStep *step, const int blocks[3], int threads,
                       const void *arguments, size_t argument_bytes, size_t traffic) {
  if (tegu_profiling)
    tegu_profile_begin(&step->compiled->activity);
  tegu_device_launch(&step->compiled->kernel, blocks, threads, arguments, argument_bytes);
  if (tegu_profiling)
    tegu_profile_end(&step->compiled->activity, traffic);
}

TeguBlock *tegu_snapshot_of(const TeguStorage *storage) {
  TeguBlock *block = tegu_storage_spare(storage);
  tegu_device_copy(tegu_storage_start(storage, block), tegu_storage_start(storage, storage->block),
                   tegu_storage_bytes(storage), TEGU_WITHIN_DEVICE, storage->name);
  return block;
}

uintptr_t tegu_origin_in(const TeguStorage *storage, const TeguBlock *block) {
  uintptr_t offset = (uintptr_t)storage->extent->layout.origin * tegu_real_size;
  return block ? (uintptr_t)tegu_storage_start(storage, block) + offset : 0;
}

TeguBufferView tegu_view_of(const TeguStorage *storage) {
  const TeguLayout *layout = &storage->extent->layout;
  return (TeguBufferView){.base = tegu_origin_in(storage, storage->block),
                          .stride = {layout->stride[0], layout->stride[1]},
                          .layer_stride = layout->layer_stride};
}
