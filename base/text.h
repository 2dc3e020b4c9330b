// A growing string. Start from {0}; `chars` is then NULL until something is added.
#ifndef TEGU_BASE_TEXT_H
#define TEGU_BASE_TEXT_H

#include "base/arena.h"
#include "base/report.h"

#include <stdarg.h>

typedef struct {
  char *chars; // release with free(), unless it has an arena
  size_t length, capacity;
  TeguArena *arena; // where it grows; NULL for the heap
} TeguText;

void tegu_text_put(TeguText *text, const char *chars, size_t length);
void tegu_text_add(TeguText *text, const char *format, ...) TEGU_PRINTF(2, 3);
void tegu_text_add_list(TeguText *text, const char *format, va_list arguments) TEGU_PRINTF(2, 0);

#endif
