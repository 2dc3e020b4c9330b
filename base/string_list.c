#include "base/string_list.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

TEGU_PRINTF(1, 0) static char *format_arguments(const char *format, va_list arguments) {
  TeguText text = {0};
  tegu_text_add_list(&text, format, arguments);
  return text.chars;
}

char *string_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = format_arguments(format, arguments);
  va_end(arguments);
  return text;
}

void string_list_addf(StringList *list, const char *format, ...) {
  list->items = tegu_reallocate(list->items, list->count + 2, sizeof *list->items);
  va_list arguments;
  va_start(arguments, format);
  list->items[list->count++] = format_arguments(format, arguments);
  va_end(arguments);
  list->items[list->count] = NULL;
}

void string_list_add(StringList *list, const char *text) {
  string_list_addf(list, "%s", text);
}

void string_list_extend(StringList *list, const StringList *more) {
  for (size_t i = 0; i < more->count; i++)
    string_list_add(list, more->items[i]);
}

void string_list_release(StringList *list) {
  for (size_t i = 0; i < list->count; i++)
    free(list->items[i]);
  free(list->items);
  *list = (StringList){0};
}

bool string_starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *text, const char *suffix) {
  size_t length = strlen(text), tail = strlen(suffix);
  return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

bool string_is_among(const char *text, const char *const *choices) {
  for (; *choices; choices++)
    if (strcmp(text, *choices) == 0)
      return true;
  return false;
}

const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}
