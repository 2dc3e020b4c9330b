#include "gpu/plan/list.h"
#include "gpu/launch/launch.h"
#include "gpu/launch/views.h"

#include <string.h>

enum { RING_BYTES = 4 << 20 };

// Pinned memory that no launched kernel still reads.
static char *take_from_ring(size_t bytes) {
  static char *ring;
  static size_t used;
  if (!ring)
    ring = tegu_device_allocate_pinned(RING_BYTES);
  if (used + bytes > RING_BYTES) {
    tegu_device_wait();
    used = 0;
  }
  char *taken = ring + used;
  used += (size_t)tegu_round_up((int64_t)bytes, 256);
  return taken;
}

static void stage_variable(TeguBufferView *view, TeguChunk *chunks,
                           const TeguListVariable *variable, TeguStorage *storage) {
  uintptr_t from = (uintptr_t)tegu_storage_start(storage, storage->block);
  if (variable->returned && !storage->block)
    storage->block = tegu_storage_spare(storage);
  uintptr_t to = variable->returned ? (uintptr_t)tegu_storage_start(storage, storage->block) : 0;
  *view = tegu_view_of(storage);
  view->base = 0;
  view->other = variable->place + storage->extent->layout.origin * (int64_t)tegu_real_size;
  for (TeguChunk *chunk = chunks; chunk < chunks + variable->chunk_count; chunk++) {
    uintptr_t offset = (uintptr_t)(chunk->place - variable->place);
    chunk->from = from ? from + offset : 0;
    chunk->to = to ? to + offset : 0;
  }
}

void tegu_launch_list(const TeguStep *step, const TeguOp *ops) {
  const TeguList *list = step->list;
  TeguListHeader header = list->header;
  char *script = take_from_ring((size_t)header.bytes);
  memcpy(script, list->script, (size_t)list->uniforms);
  memcpy(script + list->uniforms, ops->uniforms, tegu_uniform_bytes(ops, step->op_count));
  TeguBufferView *views = (TeguBufferView *)script;
  TeguChunk *chunks = (TeguChunk *)(script + header.chunks);
  size_t traffic = 0;
  for (int n = 0; n < header.view_count; n++) {
    const TeguListVariable *variable = &list->variables[n];
    TeguStorage *storage = ops->storages[variable->position];
    if (variable->staged) {
      stage_variable(&views[n], chunks + variable->first_chunk, variable, storage);
    } else {
      tegu_storage_materialise(storage);
      views[n] = tegu_view_of(storage);
    }
    traffic += tegu_storage_bytes(storage);
  }
  header.report = tegu_results_report(step, ops, 1);
  header.script = script;
  tegu_start_kernel(step, (int[]){1, 1, 1}, tegu_list_threads(), &header, sizeof header, traffic);
}
