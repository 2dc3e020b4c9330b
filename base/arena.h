// Memory that is taken piece by piece, and released all at once.
#ifndef TEGU_BASE_ARENA_H
#define TEGU_BASE_ARENA_H

#include <setjmp.h>
#include <stddef.h>

// Start from {0}. An allocation that fails, or would pass a `limit` other than 0, jumps to
// `exhausted`. Without that, it is fatal.
typedef struct {
  struct TeguArenaBlock *blocks;
  char *next, *end;
  size_t taken, limit;
  jmp_buf *exhausted;
  struct TeguArenaSpare *spares[64]; // what tegu_regrow() left behind, by the logarithm of its size
} TeguArena;

void *tegu_take(TeguArena *arena, size_t bytes); // zeroed, and aligned to 8 bytes
// Moves `held` bytes to a larger piece, whose rest is not zeroed. The old piece is used again.
void *tegu_regrow(TeguArena *arena, void *piece, size_t held, size_t bytes);
void tegu_release_all(TeguArena *arena);

#endif
