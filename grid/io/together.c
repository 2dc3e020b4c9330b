#include "grid/io/together.h"

#include <errno.h>
#include <string.h>

void tegu_shared_failed(TeguSharedFile *file, const char *cause) {
  if (!file->error[0])
    snprintf(file->error, sizeof file->error, "%s", cause);
}

static bool reach(TeguSharedFile *file, int64_t at, size_t count) {
  if (!file->error[0] && at != file->position &&
      fseeko(file->stream, at - file->position, SEEK_CUR) != 0)
    tegu_shared_failed(file, strerror(errno));
  file->position = at + (int64_t)count;
  return !file->error[0];
}

void tegu_stream_write(TeguSharedFile *file, int64_t at, const void *bytes, size_t count) {
  if (reach(file, at, count) && fwrite(bytes, 1, count, file->stream) != count)
    tegu_shared_failed(file, strerror(errno));
}

void tegu_stream_read(TeguSharedFile *file, int64_t at, void *bytes, size_t count) {
  if (reach(file, at, count) && fread(bytes, 1, count, file->stream) != count)
    tegu_shared_failed(file, ferror(file->stream) ? strerror(errno) : "it is cut short");
}
