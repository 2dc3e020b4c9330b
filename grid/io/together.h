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
// The items of all ranks, in the order of the ranks, on the heap. `count` becomes their number.
void *tegu_gather_from_all(const void *items, size_t size, size_t *count);
// Rank 0 writes the bytes of each other rank in turn, and holds few at a time. It may have no
// stream.
void tegu_relay_to_first_rank(FILE *stream, const char *bytes, size_t count);

typedef struct {
  int64_t before, after, all; // over the earlier ranks, the later ones, and all
} TeguSums;

TeguSums tegu_add_up(int64_t own);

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
