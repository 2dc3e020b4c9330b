// Bytes under a key, on disk. Any number of threads and processes may share a folder. Whatever is
// wrong with the folder or an entry makes a miss, never an error.
#ifndef TEGU_CACHE_CACHE_H
#define TEGU_CACHE_CACHE_H

#include "cache/entry.h"

#include <time.h>

typedef struct {
  char path[4096];
  int folder;           // a descriptor, or -1 when the cache is not in use
  char problem[160];    // why it is not
  uint64_t limit;       // on the bytes of all entries
  _Atomic int64_t room; // bytes that may be added before the folder is measured again
} TeguCache;

// Opens the folder that the environment names, making it if need be. Returns false if
// TEGU_CACHE_SIZE is not a size; `problem` then says so.
bool tegu_cache_open(TeguCache *cache);
void tegu_cache_close(TeguCache *cache);

// On a hit, the caller frees value->bytes.
bool tegu_cache_get(TeguCache *cache, TeguBytes key, TeguBytes *value);
// Returns 0 or an errno value. Evicts the entries unused for longest, to stay within the limit.
int tegu_cache_put(TeguCache *cache, TeguBytes key, TeguBytes value);

// Tells others that the value of `key` is being made, until close(*claim) or the end of the
// process. Returns false if somebody else holds the claim. *claim is -1 where locks do not work.
bool tegu_cache_claim(TeguCache *cache, TeguBytes key, int *claim);

typedef struct {
  char name[TEGU_ENTRY_NAME_SIZE];
  uint64_t size;
  struct timespec used;
} TeguCacheFile;

// The files that are named like entries, oldest use first; the caller frees the array. Temporary
// files that writers abandoned are removed on the way.
TeguCacheFile *tegu_cache_list(TeguCache *cache, size_t *count);
// Returns NULL, or why the file is no entry. On success the caller frees file->bytes, into which
// `entry` points.
const char *tegu_cache_read(TeguCache *cache, const char *name, TeguBytes *file, TeguEntry *entry);

#endif
