#include "ast/tree/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 20, ALIGNMENT = 8 };

// Larger pieces get a block of their own. Under a fuzzer all do, so that overruns are seen.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { SHARED_BYTES = 0 };
#else
enum { SHARED_BYTES = BLOCK_BYTES / 8 };
#endif

struct ArenaBlock {
  struct ArenaBlock *next;
  char bytes[];
};

static char *add_block(Arena *arena, size_t bytes) {
  struct ArenaBlock *block = NULL;
  if (!arena->limit || (bytes <= arena->limit && arena->taken <= arena->limit - bytes))
    block = calloc(1, sizeof *block + bytes);
  if (!block)
    longjmp(*arena->exhausted, 1);
  arena->taken += bytes;
  block->next = arena->blocks;
  arena->blocks = block;
  return block->bytes;
}

void *arena_take(Arena *arena, size_t bytes) {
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

struct ArenaSpare {
  struct ArenaSpare *next;
  size_t bytes;
};

void *arena_regrow(Arena *arena, void *piece, size_t held, size_t bytes) {
  struct ArenaSpare **spares = &arena->spares[__builtin_clzll(bytes)], *larger = *spares;
  if (larger && larger->bytes >= bytes)
    *spares = larger->next;
  else
    larger = arena_take(arena, bytes);
  if (held)
    memcpy(larger, piece, held);
  if (held >= sizeof *larger) {
    spares = &arena->spares[__builtin_clzll(held)];
    *(struct ArenaSpare *)piece = (struct ArenaSpare){*spares, held};
    *spares = piece;
  }
  return larger;
}

char *arena_copy(Arena *arena, const char *chars, size_t length) {
  return memcpy(arena_take(arena, length + 1), chars, length);
}

char *arena_format(Arena *arena, const char *format, ...) {
  Text text = {.arena = arena};
  va_list arguments;
  va_start(arguments, format);
  text_add_list(&text, format, arguments);
  va_end(arguments);
  return text.chars;
}

void arena_release(Arena *arena) {
  while (arena->blocks) {
    struct ArenaBlock *block = arena->blocks;
    arena->blocks = block->next;
    free(block);
  }
  *arena = (Arena){.limit = arena->limit, .exhausted = arena->exhausted};
}

void list_push(Arena *arena, List *list, void *item) {
  if (list->count == list->capacity) {
    int capacity = list->capacity ? 2 * list->capacity : 4;
    void **items = arena_take(arena, capacity * sizeof *items);
    if (list->count)
      memcpy(items, list->items, list->count * sizeof *items);
    list->items = items;
    list->capacity = capacity;
  }
  list->items[list->count++] = item;
}

static void make_room(Text *text, size_t more) {
  if (text->length + more < text->capacity)
    return;
  size_t capacity = 2 * text->length + more + 32;
  char *chars = arena_take(text->arena, capacity);
  if (text->length)
    memcpy(chars, text->chars, text->length);
  text->chars = chars;
  text->capacity = capacity;
}

void text_put(Text *text, const char *chars, size_t length) {
  make_room(text, length);
  if (length)
    memcpy(text->chars + text->length, chars, length);
  text->length += length;
  text->chars[text->length] = '\0';
}

void text_add_list(Text *text, const char *format, va_list arguments) {
  char line[256];
  va_list again;
  va_copy(again, arguments);
  size_t length = vsnprintf(line, sizeof line, format, again);
  va_end(again);
  if (length < sizeof line) {
    text_put(text, line, length);
    return;
  }
  make_room(text, length);
  text->length += vsnprintf(text->chars + text->length, length + 1, format, arguments);
}

void text_add(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_add_list(text, format, arguments);
  va_end(arguments);
}

void text_add_quoted(Text *text, const char *chars) {
  text_put(text, "\"", 1);
  for (const char *at = chars; *at; at++)
    if (*at == '"' || *at == '\\' || (*at == '?' && at > chars && at[-1] == '?'))
      text_add(text, "\\%c", *at);
    else if ((unsigned char)*at < ' ')
      text_add(text, "\\%03o", *at);
    else
      text_put(text, at, 1);
  text_put(text, "\"", 1);
}
