#include "grid/io/together.h"

#include "base/report.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void tegu_merge_on_first_rank(void *bytes, size_t count) {
  (void)bytes, (void)count;
}

int tegu_largest_of_ranks(int value) {
  return value;
}

void *tegu_gather_from_all(const void *items, size_t size, size_t *count) {
  void *copy = tegu_allocate(*count, size);
  return *count ? memcpy(copy, items, *count * size) : copy;
}

void tegu_relay_to_first_rank(FILE *stream, const char *bytes, size_t count) {
  (void)stream, (void)bytes, (void)count;
}

TeguSums tegu_add_up(int64_t own) {
  return (TeguSums){.all = own};
}

bool tegu_shared_open(TeguSharedFile *file, const char *path, bool writing) {
  *file = (TeguSharedFile){.stream = fopen(path, writing ? "we" : "re")};
  if (!file->stream)
    tegu_shared_failed(file, strerror(errno));
  return file->stream != NULL;
}

void tegu_shared_write(TeguSharedFile *file, int64_t at, const void *bytes, size_t count) {
  tegu_stream_write(file, at, bytes, count);
}

void tegu_shared_read(TeguSharedFile *file, int64_t at, void *bytes, size_t count) {
  tegu_stream_read(file, at, bytes, count);
}

// A pipe or a device cannot be synchronised, and says so with EINVAL.
void tegu_shared_close(TeguSharedFile *file, bool written) {
  if (written &&
      (fflush(file->stream) != 0 || (fsync(fileno(file->stream)) != 0 && errno != EINVAL)))
    tegu_shared_failed(file, strerror(errno));
  if (fclose(file->stream) != 0)
    tegu_shared_failed(file, strerror(errno));
}
