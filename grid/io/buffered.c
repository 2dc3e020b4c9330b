#include "grid/io/buffered.h"

#include "base/report.h"

#include <stdlib.h>

enum { WINDOW_BYTES = 1 << 20 };

TeguWriter tegu_writer(TeguSharedFile *file) {
  return (TeguWriter){.file = file, .buffer = tegu_reallocate(NULL, TEGU_WRITER_BYTES, 1)};
}

static void flush(TeguWriter *writer) {
  if (writer->buffered > 0)
    tegu_shared_write(writer->file, writer->position, writer->buffer, writer->buffered);
  writer->position += (int64_t)writer->buffered;
  writer->buffered = 0;
}

void tegu_writer_close(TeguWriter *writer) {
  flush(writer);
  free(writer->buffer);
}

void tegu_skip(TeguWriter *writer, int64_t bytes) {
  if (bytes == 0)
    return;
  flush(writer);
  writer->position += bytes;
}

void tegu_put_unbuffered(TeguWriter *writer, const void *bytes, size_t count) {
  flush(writer);
  tegu_shared_write(writer->file, writer->position, bytes, count);
  writer->position += (int64_t)count;
}

void tegu_put_if(TeguWriter *writer, bool mine, const void *bytes, size_t count) {
  if (mine)
    tegu_put(writer, bytes, count);
  else
    tegu_skip(writer, (int64_t)count);
}

TeguWindow tegu_window(TeguSharedFile *file, int64_t file_end) {
  return (TeguWindow){.file = file, .file_end = file_end, .bytes = tegu_allocate(WINDOW_BYTES, 1)};
}

void tegu_window_close(TeguWindow *window) {
  free(window->bytes);
}

void tegu_window_read(TeguWindow *window, int64_t at, void *bytes, size_t count) {
  if (count > WINDOW_BYTES) {
    tegu_shared_read(window->file, at, bytes, count);
    return;
  }
  if (at < window->start || at + (int64_t)count > window->end) {
    window->start = at;
    window->end = window->file_end - at < WINDOW_BYTES ? window->file_end : at + WINDOW_BYTES;
    tegu_shared_read(window->file, at, window->bytes, (size_t)(window->end - at));
  }
  memcpy(bytes, window->bytes + (at - window->start), count);
}
