// What the ranks do together to write or read one file. Every rank makes each call, in one order,
// except those that move a file's bytes.
#ifndef TEGU_GRID_IO_TOGETHER_H
#define TEGU_GRID_IO_TOGETHER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Rank 0 gets the bitwise or of all ranks' bytes, which keeps NaNs and the sign of zero.
void tegu_merge_on_first_rank(void *bytes, size_t count);
int tegu_largest_of_ranks(int value);

// A file that all ranks have open.
typedef struct {
  FILE *stream;     // without MPI, or when the user opened it
  void *handle;     // MPI's
  int64_t position; // of `stream`, from where the snapshot starts
  char error[256];  // the first failure on this rank, or ""
} TeguSharedFile;

// Writing empties the file. On failure no rank has it open.
bool tegu_shared_open(TeguSharedFile *file, const char *path, bool writing);
void tegu_shared_write(TeguSharedFile *file, int64_t at, const void *bytes, size_t count);
void tegu_shared_read(TeguSharedFile *file, int64_t at, void *bytes, size_t count);
// What was written is on the disk when this returns, unless `error` says otherwise.
void tegu_shared_close(TeguSharedFile *file, bool written);

// The same for a file that has a stream. It seeks only to skip, so writing in order suits a pipe.
void tegu_stream_write(TeguSharedFile *file, int64_t at, const void *bytes, size_t count);
void tegu_stream_read(TeguSharedFile *file, int64_t at, void *bytes, size_t count);
void tegu_shared_failed(TeguSharedFile *file, const char *cause);

#endif
