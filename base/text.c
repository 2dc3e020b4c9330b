#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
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

// To measure a long text with vsnprintf takes glibc far longer than to print it.
void tegu_text_add_list(TeguText *text, const char *format, va_list arguments) {
  char *printed = NULL;
  const int length = vasprintf(&printed, format, arguments);
  if (length < 0)
    tegu_fatal("out of memory for a text");
  tegu_text_put(text, printed, (size_t)length);
  free(printed);
}

void tegu_text_add(TeguText *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tegu_text_add_list(text, format, arguments);
  va_end(arguments);
}
