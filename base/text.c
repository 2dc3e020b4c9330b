#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void tegu_text_add(TeguText *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t added = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (text->length + added >= text->capacity) {
    text->capacity = 2 * (text->length + added) + 64;
    text->chars = tegu_reallocate(text->chars, text->capacity, 1);
  }
  va_start(arguments, format);
  vsnprintf(text->chars + text->length, added + 1, format, arguments);
  va_end(arguments);
  text->length += added;
}
