#include "base/text.h"

#include <stdio.h>
#include <string.h>

static void make_room(TeguText *text, size_t more) {
  if (text->length + more < text->capacity)
    return;
  size_t capacity = 2 * text->length + more + 32;
  if (!text->arena)
    text->chars = tegu_reallocate(text->chars, capacity, 1);
  else if (text->length)
    text->chars = memcpy(tegu_take(text->arena, capacity), text->chars, text->length);
  else
    text->chars = tegu_take(text->arena, capacity);
  text->capacity = capacity;
}

void tegu_text_put(TeguText *text, const char *chars, size_t length) {
  make_room(text, length);
  if (length)
    memcpy(text->chars + text->length, chars, length);
  text->length += length;
  text->chars[text->length] = '\0';
}

// Most additions are short, and are formatted only once.
void tegu_text_add_list(TeguText *text, const char *format, va_list arguments) {
  char line[256];
  va_list again;
  va_copy(again, arguments);
  size_t length = (size_t)vsnprintf(line, sizeof line, format, again);
  va_end(again);
  if (length < sizeof line) {
    tegu_text_put(text, line, length);
    return;
  }
  make_room(text, length);
  text->length += (size_t)vsnprintf(text->chars + text->length, length + 1, format, arguments);
}

void tegu_text_add(TeguText *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tegu_text_add_list(text, format, arguments);
  va_end(arguments);
}
