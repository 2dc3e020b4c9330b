// Buffers as programs see them: a host copy and a storage on the device, kept coherent.
#include "gpu/engine.h"

#include "base/report.h"
#include "gpu/device/device.h"
#include "gpu/launch/results.h"
#include "gpu/memory/host.h"
#include "gpu/op/guard.h"
#include "gpu/queue/builtin.h"
#include "gpu/queue/queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The host copy is current while it is `readable`, and the storage while it is not `writable`.
typedef struct {
  TeguBuffer shown;
  char *host;
  TeguStorage *storage;
} Buffer;

void tegu_engine_start(size_t real_size, bool use_device) {
  tegu_real_size = real_size;
  tegu_has_device = use_device;
}

TeguBuffer *tegu_buffer_new(const TeguLayout *layout, int layers, const char *name) {
  Buffer *own = tegu_reallocate(NULL, 1, sizeof *own);
  *own = (Buffer){.shown = {.layout = layout, .layers = layers},
                  .storage = tegu_storage_new(tegu_extent(layout), layers, name)};
  return &own->shown;
}

void tegu_buffer_release(TeguBuffer *buffer) {
  Buffer *own = (Buffer *)buffer;
  if (!own)
    return;
  tegu_queue_release(own->storage);
  free(buffer->note);
  free(own->host);
  free(own);
}

// Runs the loops that name the storage. It then has no block only if it is blank.
static void settle(const TeguStorage *storage) {
  if (tegu_queue_holds(storage))
    tegu_queue_run();
}

static void download(void *to, const TeguStorage *storage, int64_t first, size_t bytes) {
  const char *from = tegu_storage_start(storage, storage->block) + first * (int64_t)tegu_real_size;
  tegu_device_copy(to, from, bytes, TEGU_TO_HOST, storage->name);
  tegu_check_assertions();
}

static void upload(TeguStorage *storage, const void *from) {
  if (!storage->block)
    storage->block = tegu_storage_spare(storage);
  tegu_device_copy(tegu_storage_start(storage, storage->block), from, tegu_storage_bytes(storage),
                   TEGU_TO_DEVICE, storage->name);
}

static void refresh_host(Buffer *own) {
  const TeguStorage *storage = own->storage;
  settle(storage);
  if (!own->host)
    own->host = tegu_host_allocate(storage);
  else if (!storage->block)
    memset(own->host, 0, tegu_storage_bytes(storage));
  if (storage->block)
    download(own->host, storage, 0, tegu_storage_bytes(storage));
  own->shown.readable = own->host;
}

void *tegu_buffer_host(TeguBuffer *buffer, TeguIntent intent) {
  Buffer *own = (Buffer *)buffer;
  if (!buffer->readable)
    refresh_host(own);
  if (intent == TEGU_WRITE || !tegu_has_device) {
    settle(own->storage); // queued loops must not see the next upload
    buffer->writable = own->host;
  }
  return own->host;
}

static TeguStorage *on_device(TeguBuffer *buffer, bool written) {
  Buffer *own = (Buffer *)buffer;
  if (buffer->writable)
    upload(own->storage, own->host);
  buffer->writable = NULL;
  if (written)
    buffer->readable = NULL;
  return own->storage;
}

const TeguStorage *tegu_buffer_storage(TeguBuffer *buffer) {
  TeguStorage *storage = on_device(buffer, false);
  tegu_storage_materialise(storage);
  return storage;
}

static void enqueue(const TeguRun *run) {
  const TeguTraits *traits = tegu_traits(run->body);
  TeguStorage *storages[run->body->slot_count + 1];
  for (int n = 0; n < run->body->slot_count; n++)
    storages[n] = on_device(run->buffers[n], traits->written[n]);
  tegu_queue_add(run, traits, storages);
}

void tegu_enqueue(const TeguRun *run) {
  if (!run->guard) {
    enqueue(run);
    return;
  }
  TeguNumber numbers[run->body->number_count + TEGU_GUARD_NUMBERS];
  TeguRun guarded = tegu_guarded_run(run, numbers);
  enqueue(&guarded);
}

void tegu_buffer_set(TeguBuffer *buffer, double value) {
  Buffer *own = (Buffer *)buffer;
  TeguStorage *old = own->storage;
  bool blank = value == 0 && !signbit(value);
  if (!tegu_has_device) {
    if (own->host || !blank)
      tegu_host_set(tegu_buffer_host(buffer, TEGU_WRITE), old, value);
    return;
  }
  // A new storage tells the planner that the old values are dead, and costs nothing when blank.
  own->storage = tegu_storage_new(old->extent, old->layers, old->name);
  tegu_queue_release(old);
  buffer->readable = buffer->writable = NULL;
  if (!blank)
    tegu_queue_set(own->storage, value);
}

void tegu_buffer_wrap(TeguBuffer *buffer, int axis) {
  if (!tegu_has_device || buffer->writable)
    tegu_host_wrap(tegu_buffer_host(buffer, TEGU_WRITE), ((Buffer *)buffer)->storage, axis);
  else
    tegu_queue_wrap(on_device(buffer, true), axis);
}

static bool is_one_row(const TeguBuffer *buffer, const TeguBox *box) {
  int last = buffer->layout->dimension - 1;
  return buffer->layers * tegu_box_count(box) == box->high[last] - box->low[last];
}

static void download_row(void *values, const TeguStorage *storage, const TeguBox *row) {
  const TeguLayout *layout = &storage->extent->layout;
  int64_t first = layout->origin;
  for (int axis = 0; axis < layout->dimension; axis++)
    first += row->low[axis] * layout->stride[axis];
  download(values, storage, first, (size_t)tegu_box_count(row) * tegu_real_size);
}

static void download_packed(void *values, TeguStorage *storage, const TeguExtent *packed) {
  TeguStorage *gathered = tegu_storage_new(packed, storage->layers, storage->name);
  gathered->block = tegu_storage_spare(gathered);
  tegu_queue_copy(gathered, storage, packed->layout.cells);
  tegu_queue_run();
  download(values, gathered, 0, tegu_storage_bytes(gathered));
  tegu_storage_free(gathered);
}

void tegu_buffer_read_box(TeguBuffer *buffer, TeguBox box, void *values) {
  TeguStorage *storage = ((Buffer *)buffer)->storage;
  TeguExtent packed = tegu_packed_extent(buffer->layout->dimension, box);
  if (!tegu_box_count(&box))
    return;
  if (buffer->readable) {
    tegu_host_copy_box(values, &packed.layout, buffer->readable, buffer->layout, box,
                       buffer->layers);
    return;
  }
  settle(storage);
  if (!storage->block)
    memset(values, 0, (size_t)tegu_box_count(&box) * buffer->layers * tegu_real_size);
  else if (is_one_row(buffer, &box))
    download_row(values, storage, &box);
  else
    download_packed(values, storage, &packed);
}

void tegu_buffer_write_box(TeguBuffer *buffer, TeguBox box, const void *values) {
  TeguExtent packed = tegu_packed_extent(buffer->layout->dimension, box);
  if (!tegu_box_count(&box))
    return;
  if (!tegu_has_device || buffer->writable) {
    tegu_host_copy_box(tegu_buffer_host(buffer, TEGU_WRITE), buffer->layout, values, &packed.layout,
                       box, buffer->layers);
    return;
  }
  TeguStorage *storage = on_device(buffer, true);
  TeguStorage *given = tegu_storage_new(&packed, storage->layers, storage->name);
  upload(given, values);
  tegu_queue_copy(storage, given, box);
  tegu_queue_run();
  tegu_storage_free(given);
}

// A storage in the caller's pinned memory. It is never released, or a copy to it would be dead.
typedef struct Window {
  TeguStorage storage;
  TeguExtent extent;
  TeguBlock block;
  struct Window *next;
} Window;

static Window *unused_window(void) {
  static Window *windows;
  for (Window *window = windows; window; window = window->next)
    if (!tegu_queue_holds(&window->storage))
      return window;
  Window *added = tegu_allocate(1, sizeof *added);
  added->next = windows;
  return windows = added;
}

void tegu_buffer_queue_box(TeguBuffer *buffer, TeguBox box, void *values, TeguIntent intent) {
  if (intent == TEGU_READ && (!tegu_has_device || buffer->readable)) {
    tegu_buffer_read_box(buffer, box, values);
    return;
  }
  if (!tegu_has_device || buffer->writable) {
    tegu_buffer_write_box(buffer, box, values);
    return;
  }
  TeguStorage *storage = on_device(buffer, intent == TEGU_WRITE);
  Window *window = unused_window();
  window->extent = tegu_packed_extent(buffer->layout->dimension, box);
  window->block.memory = values;
  window->storage = *storage;
  window->storage.extent = &window->extent;
  window->storage.block = &window->block;
  window->storage.last_use = window->storage.stamp = 0;
  if (intent == TEGU_WRITE)
    tegu_queue_copy(storage, &window->storage, box);
  else
    tegu_queue_copy(&window->storage, storage, box);
}
