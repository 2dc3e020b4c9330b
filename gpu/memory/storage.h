// The device's side of a buffer. Queued loops hold the storage, so it can outlive its buffer.
#ifndef TEGU_GPU_MEMORY_STORAGE_H
#define TEGU_GPU_MEMORY_STORAGE_H

#include "gpu/memory/arena.h"
#include "gpu/memory/layout.h"

enum { TEGU_NAME_BYTES = 48 };

typedef struct {
  const TeguExtent *extent;
  int layers;
  TeguBlock *block;  // NULL while it is blank: all zero, with no memory
  uint64_t last_use; // the serial number of the last queued loop that names it, or 0
  uint64_t first_use;
  bool released;  // nothing after that loop will read it
  uint64_t stamp; // the planner's: `number` is valid for the stretch with this stamp
  int number;
  char name[TEGU_NAME_BYTES];
} TeguStorage;

extern bool tegu_has_device; // without one, values live on the host alone
extern size_t tegu_real_size;

TeguStorage *tegu_storage_new(const TeguExtent *extent, int layers, const char *name);
void tegu_storage_free(TeguStorage *storage);

// Of all layers, without margins.
static inline size_t tegu_storage_bytes(const TeguStorage *storage) {
  return (size_t)storage->extent->layout.layer_stride * storage->layers * tegu_real_size;
}

// A block that could hold the storage, with arbitrary contents.
TeguBlock *tegu_storage_spare(const TeguStorage *storage);
// Gives a blank storage its memory, cleared.
void tegu_storage_materialise(TeguStorage *storage);

// Element 0 of the storage if it were in `block`; NULL without a block.
static inline char *tegu_storage_start(const TeguStorage *storage, const TeguBlock *block) {
  return block ? block->memory + storage->extent->margin_before * tegu_real_size : NULL;
}

#endif
