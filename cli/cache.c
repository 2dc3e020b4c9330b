// tegu cache: looks into the kernel cache.
#include "cache/cache.h"
#include "base/report.h"
#include "cli/commands.h"
#include "gpu/device/build.h"
#include "gpu/device/diagnosis.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  TeguCache cache;
  TeguCacheFile *files;
  size_t count;
} Listing;

// Returns the source, which follows the lines.
static TeguBytes split_key(TeguBytes key, TeguBytes lines[TEGU_KEY_LINES]) {
  for (int i = 0; i < TEGU_KEY_LINES; i++) {
    const char *end = memchr(key.bytes, '\n', key.size);
    lines[i] = (TeguBytes){key.bytes, end ? (size_t)(end - key.bytes) : 0};
    size_t skipped = end ? lines[i].size + 1 : 0;
    key = (TeguBytes){key.bytes + skipped, key.size - skipped};
  }
  return key;
}

static void describe_entry(TeguEntry entry) {
  TeguBytes lines[TEGU_KEY_LINES];
  split_key(entry.key, lines);
  const int shown[] = {TEGU_KEY_TARGET, TEGU_KEY_PRECISION, TEGU_KEY_NAME};
  for (int i = 0; i < 3; i++)
    printf(" %-7.*s", (int)lines[shown[i]].size, lines[shown[i]].bytes);
  TeguRegisterUse use;
  if (entry.value.size == 0)
    printf("  not compiled yet");
  else if (tegu_read_register_use(entry.value, &use))
    printf("  %d registers, %d spilled, %d scalar spilled, %d bytes of scratch",
           use.vector_registers, use.spilled_vector_registers, use.spilled_scalar_registers,
           use.scratch_bytes);
}

static int list_entries(Listing *listing) {
  double total = 0;
  for (const TeguCacheFile *at = listing->files; at < listing->files + listing->count; at++) {
    char date[32] = "";
    struct tm local;
    if (localtime_r(&at->used.tv_sec, &local))
      strftime(date, sizeof date, "%F %R", &local);
    printf("%s  %s %7.1f KiB ", at->name, date, (double)at->size / 1024);
    TeguBytes file;
    TeguEntry entry;
    const char *problem = tegu_cache_read(&listing->cache, at->name, &file, &entry);
    if (problem)
      printf(" damaged: %s", problem);
    else
      describe_entry(entry);
    putchar('\n');
    free(file.bytes);
    total += (double)at->size;
  }
  printf("%zu kernels, %.1f of %.1f MiB, in %s\n", listing->count, total / (1 << 20),
         (double)listing->cache.limit / (1 << 20), listing->cache.path);
  return 0;
}

static int show_entry(Listing *listing, const char *hash) {
  const char *name = NULL;
  size_t matches = 0;
  for (size_t i = 0; i < listing->count; i++)
    if (strncmp(listing->files[i].name, hash, strlen(hash)) == 0)
      name = listing->files[i].name, matches++;
  if (matches != 1) {
    tegu_notice("error: %zu kernels have a name that starts with '%s'; see `tegu cache list`",
                matches, hash);
    return 1;
  }
  TeguBytes file, lines[TEGU_KEY_LINES];
  TeguEntry entry;
  const char *problem = tegu_cache_read(&listing->cache, name, &file, &entry);
  if (problem) {
    tegu_notice("error: %s is damaged: %s", name, problem);
    return 1;
  }
  TeguBytes source = split_key(entry.key, lines);
  for (int i = 0; i < TEGU_KEY_LINES; i++)
    printf("// %.*s\n", (int)lines[i].size, lines[i].bytes);
  fwrite(source.bytes, 1, source.size, stdout);
  free(file.bytes);
  return 0;
}

static int verify_entries(Listing *listing) {
  size_t damaged = 0;
  for (size_t i = 0; i < listing->count; i++) {
    TeguBytes file;
    TeguEntry entry;
    const char *problem = tegu_cache_read(&listing->cache, listing->files[i].name, &file, &entry);
    if (problem)
      printf("%s is damaged: %s\n", listing->files[i].name, problem);
    damaged += problem != NULL;
    free(file.bytes);
  }
  printf("%zu kernels, %zu damaged\n", listing->count, damaged);
  return damaged > 0;
}

static int clear_entries(Listing *listing) {
  size_t removed = 0;
  for (size_t i = 0; i < listing->count; i++) {
    const char *name = listing->files[i].name;
    if (unlinkat(listing->cache.folder, name, 0) == 0 || errno == ENOENT)
      removed++;
    else
      tegu_notice("error: cannot remove %s/%s: %s", listing->cache.path, name, strerror(errno));
  }
  printf("%zu kernels removed\n", removed);
  return removed < listing->count;
}

int cache_command(int argc, char **argv) {
  const char *verb = argc > 1 ? argv[1] : "";
  int (*action)(Listing *) = strcmp(verb, "list") == 0     ? list_entries
                             : strcmp(verb, "verify") == 0 ? verify_entries
                             : strcmp(verb, "clear") == 0  ? clear_entries
                                                           : NULL;
  if (action ? argc != 2 : argc != 3 || strcmp(verb, "show") != 0) {
    fputs("usage: tegu cache list | show HASH | verify | clear\n", stderr);
    return EXIT_USAGE;
  }
  Listing listing;
  if (!tegu_cache_open(&listing.cache))
    tegu_fatal("%s", listing.cache.problem);
  if (listing.cache.folder < 0)
    tegu_fatal("the cache folder '%s' cannot be used: %s", listing.cache.path,
               listing.cache.problem);
  listing.files = tegu_cache_list(&listing.cache, &listing.count);
  int status = action ? action(&listing) : show_entry(&listing, argv[2]);
  free(listing.files);
  tegu_cache_close(&listing.cache);
  return status;
}
