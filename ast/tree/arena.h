// All memory of one translation, released at once, and the containers that live in it.
#ifndef TEGU_AST_TREE_ARENA_H
#define TEGU_AST_TREE_ARENA_H

#include "base/text.h"

// The translator's short names for base/arena.h and base/text.h. Its texts start from
// {.arena = arena}.
typedef TeguArena Arena;
typedef TeguText Text;
#define arena_take tegu_take
#define text_put tegu_text_put
#define text_add tegu_text_add
#define AST_PRINTF TEGU_PRINTF

char *arena_copy(Arena *arena, const char *chars, size_t length);
char *arena_format(Arena *arena, const char *format, ...) AST_PRINTF(2, 3);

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

void text_add_quoted(Text *text, const char *chars); // as a C string literal

#endif
