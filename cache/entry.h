// The format and the name of one file of the cache.
#ifndef TEGU_CACHE_ENTRY_H
#define TEGU_CACHE_ENTRY_H

#include "base/bytes.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  TeguBytes key, value;
} TeguEntry;

// A file is this header, the key and the value.
typedef struct {
  char format[8];
  uint32_t key_size, value_size;
  uint32_t checksum; // CRC-32 of the key and the value
} TeguEntryHeader;

enum { TEGU_ENTRY_NAME_SIZE = 18, TEGU_MAX_ENTRY_BYTES = 1 << 28 };

// The Adler-32 of the key, a dash, and its CRC-32, which keeps colliding keys side by side.
void tegu_entry_name(TeguBytes key, char name[TEGU_ENTRY_NAME_SIZE]);
bool tegu_is_entry_name(const char *name);

TeguEntryHeader tegu_entry_header(TeguEntry entry);
// Returns NULL and points `entry` into `file`, or says what is wrong.
const char *tegu_entry_parse(TeguBytes file, TeguEntry *entry);

#endif
