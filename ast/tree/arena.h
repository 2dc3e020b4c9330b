// All memory of one translation, released at once, and the containers that live in it.
#ifndef TEGU_AST_TREE_ARENA_H
#define TEGU_AST_TREE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#define AST_PRINTF(at, first) __attribute__((format(printf, at, first)))

// Start from {0} and set `exhausted`, where an allocation jumps once `limit` bytes are taken.
typedef struct {
  struct ArenaBlock *blocks;
  char *next, *end;
  size_t taken, limit;
  jmp_buf *exhausted;
  struct ArenaSpare *spares[64]; // what arena_regrow() left behind, by the logarithm of its size
} Arena;

void *arena_take(Arena *arena, size_t bytes); // zeroed
// Moves `held` bytes to a larger piece, whose rest is not zeroed. The old piece is used again.
void *arena_regrow(Arena *arena, void *piece, size_t held, size_t bytes);
char *arena_copy(Arena *arena, const char *chars, size_t length);
char *arena_format(Arena *arena, const char *format, ...) AST_PRINTF(2, 3);
void arena_release(Arena *arena);

// A growing array of pointers. Start from {0}.
typedef struct {
  void **items;
  int count, capacity;
} List;

void list_push(Arena *arena, List *list, void *item);

// for (T *item in list), which may grow meanwhile. `break` and `continue` work; items are not NULL.
#define EACH(T, item, list)                                                                        \
  for (T *item = NULL, *item##_on = (T *)&item; item##_on; item##_on = NULL)                       \
    for (int item##_at = 0; item##_at < (list).count && (item = (list).items[item##_at]);          \
         item##_at++)

// A growing string, always terminated once something was added. Start from {.arena = arena}.
typedef struct {
  Arena *arena;
  char *chars;
  size_t length, capacity;
} Text;

void text_put(Text *text, const char *chars, size_t length);
void text_add(Text *text, const char *format, ...) AST_PRINTF(2, 3);
void text_add_list(Text *text, const char *format, va_list arguments) AST_PRINTF(2, 0);
void text_add_quoted(Text *text, const char *chars); // as a C string literal

#endif
