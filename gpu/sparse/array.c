// Arrays: a host copy and a block of the device's memory, kept coherent.
#include "gpu/launch/results.h"
#include "gpu/sparse.h"
#include "gpu/sparse/flush.h"

#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>

// The host copy is current while it is `readable`, and the block while it is not `writable`.
typedef struct {
  TeguArray shown;
  char *host;
  TeguBlock *block;
  char name[TEGU_NAME_BYTES];
} Array;

static size_t host_bytes;

TeguArray *tegu_array_new(size_t bytes, const char *name) {
  Array *own = tegu_allocate(1, sizeof *own);
  own->shown.bytes = bytes;
  memcpy(own->name, name, strnlen(name, TEGU_NAME_BYTES - 1));
  return &own->shown;
}

void tegu_array_release(TeguArray *array) {
  Array *own = (Array *)array;
  if (!own)
    return;
  if (own->block)
    tegu_flush_sparse();
  host_bytes -= own->host ? array->bytes : 0;
  tegu_arena_give(own->block);
  free(own->host);
  free(own);
}

void tegu_array_read(TeguArray *array, size_t offset, size_t bytes, void *to) {
  const Array *own = (const Array *)array;
  if (array->readable) {
    memcpy(to, own->host + offset, bytes);
  } else if (!own->block) {
    memset(to, 0, bytes);
  } else {
    tegu_flush_sparse();
    tegu_device_copy(to, own->block->memory + offset, bytes, TEGU_TO_HOST, own->name);
    tegu_check_assertions();
  }
}

void *tegu_array_host(TeguArray *array, TeguIntent intent) {
  Array *own = (Array *)array;
  if (!own->host) {
    own->host = tegu_allocate(array->bytes, 1);
    host_bytes += array->bytes;
  }
  if (!array->readable && own->block)
    tegu_array_read(array, 0, array->bytes, own->host);
  array->readable = own->host;
  if (!array->writable && (intent == TEGU_WRITE || !tegu_has_device)) {
    if (own->block)
      tegu_flush_sparse(); // queued runs must not see the next upload
    array->writable = own->host;
  }
  return own->host;
}

// Sizes come in eight steps to a doubling, so that a mesh which has changed a little can use the
// blocks of the last one.
static size_t rounded_size(size_t bytes) {
  size_t step = 1;
  while (16 * step <= bytes)
    step *= 2;
  return (bytes + step - 1) / step * step;
}

void *tegu_array_device(TeguArray *array, TeguIntent intent) {
  Array *own = (Array *)array;
  if (!tegu_has_device)
    return tegu_array_host(array, intent);
  if (!own->block) {
    own->block = tegu_arena_take(rounded_size(array->bytes), own->name);
    if (!array->writable)
      tegu_device_clear(own->block->memory, array->bytes, own->name);
  }
  if (array->writable)
    tegu_device_copy(own->block->memory, own->host, array->bytes, TEGU_TO_DEVICE, own->name);
  array->writable = NULL;
  if (intent == TEGU_WRITE)
    array->readable = NULL;
  return own->block->memory;
}

void tegu_array_store(TeguArray *array, size_t offset, size_t bytes, const void *from) {
  char *to = (char *)tegu_array_device(array, TEGU_WRITE) + offset;
  if (tegu_has_device)
    tegu_device_copy(to, from, bytes, TEGU_TO_DEVICE, ((const Array *)array)->name);
  else
    memcpy(to, from, bytes);
}

size_t tegu_array_room(void) {
  if (tegu_has_device)
    return tegu_device_free_bytes() + tegu_arena_idle_bytes();
  struct sysinfo machine;
  size_t total =
      sysinfo(&machine) == 0 ? (machine.totalram + machine.totalswap) * machine.mem_unit : SIZE_MAX;
  return total > host_bytes ? total - host_bytes : 0;
}
