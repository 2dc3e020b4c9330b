#include "base/arena.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 20, ALIGNMENT = 8 };

// Larger pieces get a block of their own. Under a fuzzer all do, so that overruns are seen.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { SHARED_BYTES = 0 };
#else
enum { SHARED_BYTES = BLOCK_BYTES / 8 };
#endif

struct TeguArenaBlock {
  struct TeguArenaBlock *next;
  char bytes[];
};

static char *add_block(TeguArena *arena, size_t bytes) {
  struct TeguArenaBlock *block = NULL;
  if (!arena->limit || (bytes <= arena->limit && arena->taken <= arena->limit - bytes))
    block = calloc(1, sizeof *block + bytes);
  if (!block && !arena->exhausted)
    tegu_fatal("out of host memory");
  if (!block)
    longjmp(*arena->exhausted, 1);
  arena->taken += bytes;
  block->next = arena->blocks;
  arena->blocks = block;
  return block->bytes;
}

void *tegu_take(TeguArena *arena, size_t bytes) {
  if (bytes > SHARED_BYTES)
    return add_block(arena, bytes);
  bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!arena->next || (size_t)(arena->end - arena->next) < bytes) {
    arena->next = add_block(arena, BLOCK_BYTES);
    arena->end = arena->next + BLOCK_BYTES;
  }
  arena->next += bytes;
  return arena->next - bytes;
}

struct TeguArenaSpare {
  struct TeguArenaSpare *next;
  size_t bytes;
};

void *tegu_regrow(TeguArena *arena, void *piece, size_t held, size_t bytes) {
  struct TeguArenaSpare **spares = &arena->spares[__builtin_clzll(bytes)], *larger = *spares;
  if (larger && larger->bytes >= bytes)
    *spares = larger->next;
  else
    larger = tegu_take(arena, bytes);
  if (held)
    memcpy(larger, piece, held);
  if (held >= sizeof *larger) {
    spares = &arena->spares[__builtin_clzll(held)];
    *(struct TeguArenaSpare *)piece = (struct TeguArenaSpare){*spares, held};
    *spares = piece;
  }
  return larger;
}

void tegu_release_all(TeguArena *arena) {
  while (arena->blocks) {
    struct TeguArenaBlock *block = arena->blocks;
    arena->blocks = block->next;
    free(block);
  }
  *arena = (TeguArena){.limit = arena->limit, .exhausted = arena->exhausted};
}
