#include "base/map.h"

#include "base/report.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct TeguMapEntry {
  uint64_t hash;
  size_t bytes;
  void *value;
  unsigned char key[];
} Entry;

// Eight bytes at a time: the planner hashes each stretch of the queue on every step.
static uint64_t hash_of(const unsigned char *key, size_t bytes) {
  uint64_t hash = bytes;
  size_t at = 0;
  for (; at + sizeof hash <= bytes; at += sizeof hash) {
    uint64_t word;
    memcpy(&word, key + at, sizeof word);
    hash = ((hash << 23 | hash >> 41) ^ word) * 0x9e3779b97f4a7c15u;
  }
  for (; at < bytes; at++)
    hash = (hash ^ key[at]) * 0x9e3779b97f4a7c15u;
  return hash ^ hash >> 32;
}

static Entry **position_of(const TeguMap *map, uint64_t hash, const void *key, size_t bytes) {
  for (size_t at = hash;; at++) {
    Entry **position = &map->entries[at & (map->capacity - 1)];
    const Entry *entry = *position;
    if (!entry || (entry->hash == hash && entry->bytes == bytes && !memcmp(entry->key, key, bytes)))
      return position;
  }
}

static void grow(TeguMap *map) {
  TeguMap larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 64};
  larger.entries = tegu_allocate(larger.capacity, sizeof(Entry *));
  for (size_t at = 0; at < map->capacity; at++) {
    Entry *entry = map->entries[at];
    if (entry)
      *position_of(&larger, entry->hash, entry->key, entry->bytes) = entry;
  }
  free(map->entries);
  *map = larger;
}

void **tegu_map_place(TeguMap *map, const void *key, size_t bytes) {
  if (2 * map->count >= map->capacity)
    grow(map);
  uint64_t hash = hash_of(key, bytes);
  Entry **position = position_of(map, hash, key, bytes);
  if (!*position) {
    Entry *entry = tegu_allocate(1, sizeof(Entry) + bytes);
    entry->hash = hash;
    entry->bytes = bytes;
    memcpy(entry->key, key, bytes);
    *position = entry;
    map->count++;
  }
  return &(*position)->value;
}

void *tegu_map_find(const TeguMap *map, const void *key, size_t bytes) {
  const Entry *entry = map->count ? *position_of(map, hash_of(key, bytes), key, bytes) : NULL;
  return entry ? entry->value : NULL;
}

void tegu_map_clear(TeguMap *map) {
  for (size_t at = 0; at < map->capacity; at++)
    free(map->entries[at]);
  free(map->entries);
  *map = (TeguMap){0};
}
