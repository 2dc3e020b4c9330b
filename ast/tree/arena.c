#include "ast/tree/arena.h"

#include <string.h>

char *arena_copy(Arena *arena, const char *chars, size_t length) {
  return memcpy(arena_take(arena, length + 1), chars, length);
}

char *arena_format(Arena *arena, const char *format, ...) {
  Text text = {.arena = arena};
  va_list arguments;
  va_start(arguments, format);
  tegu_text_add_list(&text, format, arguments);
  va_end(arguments);
  return text.chars;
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
