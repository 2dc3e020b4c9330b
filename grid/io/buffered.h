// Many small reads and writes of a shared file, gathered into few large ones.
#ifndef TEGU_GRID_IO_BUFFERED_H
#define TEGU_GRID_IO_BUFFERED_H

#include "grid/io/together.h"

#include <string.h>

enum { TEGU_WRITER_BYTES = 4 << 20 };

// Every rank goes through the whole file, and skips what the others write.
typedef struct {
  TeguSharedFile *file;
  char *buffer;
  size_t buffered;
  int64_t position; // of the buffer in the file
} TeguWriter;

TeguWriter tegu_writer(TeguSharedFile *file);
void tegu_writer_close(TeguWriter *writer);
void tegu_skip(TeguWriter *writer, int64_t bytes);
void tegu_put_unbuffered(TeguWriter *writer, const void *bytes, size_t count);

static inline void tegu_put(TeguWriter *writer, const void *bytes, size_t count) {
  if (writer->buffered + count > TEGU_WRITER_BYTES) {
    tegu_put_unbuffered(writer, bytes, count);
    return;
  }
  memcpy(writer->buffer + writer->buffered, bytes, count);
  writer->buffered += count;
}

// Puts the bytes if `mine`, and else skips them.
void tegu_put_if(TeguWriter *writer, bool mine, const void *bytes, size_t count);

typedef struct {
  TeguSharedFile *file;
  int64_t file_end;
  char *bytes;
  int64_t start, end;
} TeguWindow;

TeguWindow tegu_window(TeguSharedFile *file, int64_t file_end);
void tegu_window_close(TeguWindow *window);
// The bytes must lie before the file's end. A failure shows in the file's `error`.
void tegu_window_read(TeguWindow *window, int64_t at, void *bytes, size_t count);

#endif
