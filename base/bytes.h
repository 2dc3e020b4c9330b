// Bytes with a length.
#ifndef TEGU_BASE_BYTES_H
#define TEGU_BASE_BYTES_H

#include <stddef.h>

typedef struct {
  char *bytes;
  size_t size;
} TeguBytes;

#endif
