// A table from strings of bytes to pointers. Start from {0}. Entries are never removed singly.
#ifndef TEGU_BASE_MAP_H
#define TEGU_BASE_MAP_H

#include <stddef.h>

typedef struct {
  struct TeguMapEntry **entries;
  size_t count, capacity;
} TeguMap;

// Where the value of `key` is kept, NULL at first. The key is copied, and the place never moves.
void **tegu_map_place(TeguMap *map, const void *key, size_t bytes);
// The value of `key`, or NULL.
void *tegu_map_find(const TeguMap *map, const void *key, size_t bytes);
// Removes all entries, and leaves their values alone.
void tegu_map_clear(TeguMap *map);

#endif
