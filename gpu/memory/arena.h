// The device memory of all fields: slabs, cut into blocks. Work on the device runs in order, so a
// block can be given back as soon as its last user is launched.
#ifndef TEGU_GPU_MEMORY_ARENA_H
#define TEGU_GPU_MEMORY_ARENA_H

#include <stddef.h>

typedef struct TeguBlock {
  char *memory;
  struct TeguSlab *slab;
  struct TeguBin *bin;
  struct TeguBlock *next;
} TeguBlock;

// The contents are arbitrary. If memory runs out, the message names `subject`.
TeguBlock *tegu_arena_take(size_t bytes, const char *subject);
void tegu_arena_give(TeguBlock *block); // NULL is ignored

// Bytes that the arena has from the device and has not given out.
size_t tegu_arena_idle_bytes(void);

#endif
