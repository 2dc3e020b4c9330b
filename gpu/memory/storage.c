#include "gpu/memory/storage.h"

#include "base/report.h"
#include "gpu/device/device.h"

#include <stdlib.h>
#include <string.h>

size_t tegu_real_size;
bool tegu_has_device;

TeguStorage *tegu_storage_new(const TeguExtent *extent, int layers, const char *name) {
  TeguStorage *storage = tegu_reallocate(NULL, 1, sizeof *storage);
  *storage = (TeguStorage){.extent = extent, .layers = layers};
  memcpy(storage->name, name, strnlen(name, TEGU_NAME_BYTES - 1));
  return storage;
}

void tegu_storage_free(TeguStorage *storage) {
  tegu_arena_give(storage->block);
  free(storage);
}

TeguBlock *tegu_storage_spare(const TeguStorage *storage) {
  size_t margins = (size_t)(storage->extent->margin_before + storage->extent->margin_after);
  return tegu_arena_take(tegu_storage_bytes(storage) + margins * tegu_real_size, storage->name);
}

void tegu_storage_materialise(TeguStorage *storage) {
  if (storage->block)
    return;
  storage->block = tegu_storage_spare(storage);
  tegu_device_clear(tegu_storage_start(storage, storage->block), tegu_storage_bytes(storage),
                    storage->name);
}
