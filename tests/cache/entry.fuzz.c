// Any bytes as a file of the cache, and as the code object and the log that a compiler returns.
#include "cache/cache.h"
#include "gpu/device/diagnosis.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
  if (!condition)
    abort();
}

// Puts `file` where the entry of its key belongs. The store must agree with the parser.
static void look_up(TeguCache *cache, TeguBytes file) {
  TeguEntry entry = {.key = {"", 0}};
  bool sound = !tegu_entry_parse(file, &entry);
  char name[TEGU_ENTRY_NAME_SIZE];
  tegu_entry_name(entry.key, name);
  int descriptor = openat(cache->folder, name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  require(write(descriptor, file.bytes, file.size) == (ssize_t)file.size);
  close(descriptor);
  TeguBytes value = {0};
  require(tegu_cache_get(cache, entry.key, &value) == sound);
  require(!sound || (value.size == entry.value.size &&
                     memcmp(value.bytes, entry.value.bytes, value.size) == 0));
  free(value.bytes);
  unlinkat(cache->folder, name, 0);
}

// A fuzzer cannot guess a checksum, so each input is also tried with a right header.
static void mend_header(TeguBytes file) {
  TeguEntryHeader header;
  memcpy(&header, file.bytes, sizeof header);
  size_t rest = file.size - sizeof header, key_size = header.key_size % (rest + 1);
  char *key = file.bytes + sizeof header;
  header = tegu_entry_header((TeguEntry){{key, key_size}, {key + key_size, rest - key_size}});
  memcpy(file.bytes, &header, sizeof header);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static TeguCache cache = {.folder = -1};
  require(cache.folder >= 0 || (tegu_cache_open(&cache) && cache.folder >= 0));
  TeguRegisterUse use;
  tegu_read_register_use((TeguBytes){(char *)data, size}, &use);
  TeguBytes file = {calloc(size + 1, 1), size};
  require(file.bytes);
  memcpy(file.bytes, data, size);
  tegu_diagnose(file.bytes, file.bytes);
  look_up(&cache, file);
  if (size >= sizeof(TeguEntryHeader)) {
    mend_header(file);
    look_up(&cache, file);
  }
  free(file.bytes);
  return 0;
}
