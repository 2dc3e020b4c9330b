#include "cache/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// Entries are code that will run, so only what nobody else could have written is read.
static const char *read_private_file(int descriptor, TeguBytes *file) {
  struct stat status;
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
    return "it is not a plain file";
  if (status.st_uid != geteuid() || status.st_mode & (S_IWGRP | S_IWOTH))
    return "another user can write to it";
  if (status.st_size > TEGU_MAX_ENTRY_BYTES)
    return "it is too large";
  file->bytes = malloc((size_t)status.st_size + 1);
  if (!file->bytes)
    return "it does not fit in memory";
  ssize_t got = 1;
  while (got > 0 && file->size < (size_t)status.st_size) {
    got = read(descriptor, file->bytes + file->size, (size_t)status.st_size - file->size);
    file->size += got > 0 ? (size_t)got : 0;
  }
  return NULL;
}

const char *tegu_cache_read(TeguCache *cache, const char *name, TeguBytes *file, TeguEntry *entry) {
  *file = (TeguBytes){0};
  int descriptor = openat(cache->folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return "it cannot be opened";
  const char *problem = read_private_file(descriptor, file);
  close(descriptor);
  if (!problem)
    problem = tegu_entry_parse(*file, entry);
  if (!problem) {
    char proper[TEGU_ENTRY_NAME_SIZE];
    tegu_entry_name(entry->key, proper);
    problem = strcmp(name, proper) == 0 ? NULL : "it holds another key";
  }
  if (problem) {
    free(file->bytes);
    *file = (TeguBytes){0};
  }
  return problem;
}

// The kernel's own stamps are too coarse to order the uses within one run.
static void mark_as_used(TeguCache *cache, const char *name) {
  struct timespec times[2];
  clock_gettime(CLOCK_REALTIME, &times[0]);
  times[1] = times[0];
  utimensat(cache->folder, name, times, AT_SYMLINK_NOFOLLOW);
}

bool tegu_cache_get(TeguCache *cache, TeguBytes key, TeguBytes *value) {
  char name[TEGU_ENTRY_NAME_SIZE];
  tegu_entry_name(key, name);
  TeguBytes file;
  TeguEntry entry;
  if (cache->folder < 0 || tegu_cache_read(cache, name, &file, &entry))
    return false;
  if (entry.key.size != key.size || memcmp(entry.key.bytes, key.bytes, key.size) != 0) {
    free(file.bytes);
    return false;
  }
  *value = (TeguBytes){memmove(file.bytes, entry.value.bytes, entry.value.size), entry.value.size};
  mark_as_used(cache, name);
  return true;
}

static void evict(TeguCache *cache) {
  size_t count = 0;
  TeguCacheFile *files = tegu_cache_list(cache, &count);
  uint64_t total = 0;
  for (size_t i = 0; i < count; i++)
    total += files[i].size;
  for (size_t i = 0; i < count && total > cache->limit; i++)
    if (unlinkat(cache->folder, files[i].name, 0) == 0 || errno == ENOENT)
      total -= files[i].size;
  free(files);
  // Other processes are filling the same room.
  cache->room = total < cache->limit ? (int64_t)(cache->limit - total) / 16 : 0;
}

static int write_all(int descriptor, const char *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(descriptor, bytes + done, size - done);
    if (written < 0 && errno != EINTR)
      return errno;
    done += written > 0 ? (size_t)written : 0;
  }
  return 0;
}

static int write_entry(int folder, const char *name, TeguEntry entry) {
  int descriptor = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0)
    return errno;
  TeguEntryHeader header = tegu_entry_header(entry);
  const TeguBytes pieces[] = {{(char *)&header, sizeof header}, entry.key, entry.value};
  int error = 0;
  for (int i = 0; i < 3 && !error; i++)
    error = write_all(descriptor, pieces[i].bytes, pieces[i].size);
  return close(descriptor) != 0 && !error ? errno : error;
}

int tegu_cache_put(TeguCache *cache, TeguBytes key, TeguBytes value) {
  size_t size = sizeof(TeguEntryHeader) + key.size + value.size;
  if (cache->folder < 0 || size > TEGU_MAX_ENTRY_BYTES)
    return 0;
  // Process numbers are not unique in a folder that several nodes share.
  unsigned long writer = 0;
  if (getentropy(&writer, sizeof writer) != 0)
    return errno;
  char name[TEGU_ENTRY_NAME_SIZE], temporary[64];
  tegu_entry_name(key, name);
  snprintf(temporary, sizeof temporary, "%s.tmp-%lx", name, writer);
  int error = write_entry(cache->folder, temporary, (TeguEntry){key, value});
  if (!error && renameat(cache->folder, temporary, cache->folder, name) != 0)
    error = errno;
  if (error) {
    unlinkat(cache->folder, temporary, 0);
    return error;
  }
  mark_as_used(cache, name);
  if (atomic_fetch_sub(&cache->room, (int64_t)size) < (int64_t)size)
    evict(cache);
  return 0;
}

// A claim is a lock on one byte of an empty file. It belongs to the open file and not to the
// process, so it also holds between threads.
bool tegu_cache_claim(TeguCache *cache, TeguBytes key, int *claim) {
  *claim = openat(cache->folder, ".claims", O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (*claim < 0)
    return true;
  uint32_t byte = tegu_entry_header((TeguEntry){.key = key}).checksum >> 1;
  struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
  if (fcntl(*claim, F_OFD_SETLK, &lock) == 0)
    return true;
  bool taken = errno == EAGAIN || errno == EACCES;
  close(*claim);
  *claim = -1;
  return !taken;
}
