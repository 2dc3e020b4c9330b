// A growing string. Start from {0}; `chars` is then NULL until something is added.
#ifndef TEGU_BASE_TEXT_H
#define TEGU_BASE_TEXT_H

#include "base/report.h"

typedef struct {
  char *chars; // owned; release with free()
  size_t length, capacity;
} TeguText;

void tegu_text_add(TeguText *text, const char *format, ...) TEGU_PRINTF(2, 3);

#endif
