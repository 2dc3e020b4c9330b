#include "grid/io/together.h"

#include "base/report.h"
#include "grid/ranks/world.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 26 }; // in one call, whose count is an int

static int next_count(size_t done, size_t count) {
  return count - done < MOST_BYTES ? (int)(count - done) : MOST_BYTES;
}

void tegu_merge_on_first_rank(void *bytes, size_t count) {
  tegu_ranks_meet("the gathering of an output");
  for (size_t done = 0; done < count && tegu_rank_count > 1; done += MOST_BYTES) {
    char *part = (char *)bytes + done;
    MPI_Reduce(tegu_rank == 0 ? MPI_IN_PLACE : part, tegu_rank == 0 ? part : NULL,
               next_count(done, count), MPI_BYTE, MPI_BOR, 0, MPI_COMM_WORLD);
  }
}

int tegu_largest_of_ranks(int value) {
  if (tegu_rank_count > 1)
    tegu_ranks_all_reduce(&value, 1, TEGU_HOST_INT, TEGU_MAX);
  return value;
}

void *tegu_gather_from_all(const void *items, size_t size, size_t *count) {
  tegu_ranks_meet("the gathering of an output");
  const int own = tegu_world_count(*count * size);
  int *sizes = tegu_allocate(2 * (size_t)tegu_rank_count, sizeof *sizes);
  int *starts = sizes + tegu_rank_count;
  MPI_Allgather(&own, 1, MPI_INT, sizes, 1, MPI_INT, tegu_world);
  size_t bytes = 0;
  for (int rank = 0; rank < tegu_rank_count; bytes += (size_t)sizes[rank++])
    starts[rank] = tegu_world_count(bytes);
  void *all = tegu_allocate(bytes, 1);
  MPI_Allgatherv(items, own, MPI_BYTE, all, sizes, starts, MPI_BYTE, tegu_world);
  free(sizes);
  *count = bytes / size;
  return all;
}

// A short message is a rank's last. A rank sends only when rank 0 is ready for it.
void tegu_relay_to_first_rank(FILE *stream, const char *bytes, size_t count) {
  enum { PIECE = 1 << 20 };
  tegu_ranks_meet("the gathering of an output");
  for (size_t done = 0; tegu_rank > 0 && done <= count; done += PIECE)
    MPI_Ssend(bytes + done, count - done < PIECE ? (int)(count - done) : PIECE, MPI_BYTE, 0,
              TEGU_TAG_OUTPUT, tegu_world);
  char *piece = tegu_allocate(PIECE, 1);
  for (int rank = 1, length = 0; tegu_rank == 0 && rank < tegu_rank_count; rank += length < PIECE) {
    MPI_Status status;
    MPI_Recv(piece, PIECE, MPI_BYTE, rank, TEGU_TAG_OUTPUT, tegu_world, &status);
    MPI_Get_count(&status, MPI_BYTE, &length);
    if (stream)
      fwrite(piece, 1, (size_t)length, stream);
  }
  free(piece);
}

TeguSums tegu_add_up(int64_t own) {
  size_t count = 1;
  int64_t *numbers = tegu_gather_from_all(&own, sizeof own, &count);
  TeguSums sums = {0};
  for (int rank = 0; rank < tegu_rank_count; rank++) {
    sums.before += rank < tegu_rank ? numbers[rank] : 0;
    sums.all += numbers[rank];
  }
  sums.after = sums.all - sums.before - own;
  free(numbers);
  return sums;
}

static bool check(TeguSharedFile *file, int status) {
  char cause[MPI_MAX_ERROR_STRING];
  int length;
  if (status != MPI_SUCCESS && MPI_Error_string(status, cause, &length) == MPI_SUCCESS)
    tegu_shared_failed(file, cause);
  return status == MPI_SUCCESS;
}

// Rank 0 tries first, with libc: its errors are clearer, and it can create or empty the file.
bool tegu_shared_open(TeguSharedFile *file, const char *path, bool writing) {
  *file = (TeguSharedFile){0};
  FILE *trial = tegu_rank == 0 ? fopen(path, writing ? "we" : "re") : NULL;
  const int error = tegu_largest_of_ranks(tegu_rank == 0 && !trial ? errno : 0);
  if (trial)
    fclose(trial);
  if (error != 0) {
    tegu_shared_failed(file, strerror(error));
    return false;
  }
  MPI_File *handle = tegu_allocate(1, sizeof(MPI_File));
  const int mode = writing ? MPI_MODE_WRONLY : MPI_MODE_RDONLY;
  if (!check(file, MPI_File_open(MPI_COMM_WORLD, path, mode, MPI_INFO_NULL, handle))) {
    free(handle);
    return false;
  }
  file->handle = handle;
  return true;
}

// Open MPI reports a full disk only by a short count.
static void check_count(TeguSharedFile *file, const MPI_Status *status, int wanted) {
  int moved = 0;
  MPI_Get_count(status, MPI_BYTE, &moved);
  if (moved != wanted)
    tegu_shared_failed(file, errno != 0 ? strerror(errno) : "it is cut short");
}

static void move(TeguSharedFile *file, int64_t at, char *bytes, size_t count, bool writing) {
  const MPI_File *handle = file->handle;
  for (size_t done = 0; done < count && !file->error[0]; done += MOST_BYTES) {
    const MPI_Offset offset = at + (int64_t)done;
    const int part = next_count(done, count);
    MPI_Status status;
    errno = 0;
    if (check(file, writing
                        ? MPI_File_write_at(*handle, offset, bytes + done, part, MPI_BYTE, &status)
                        : MPI_File_read_at(*handle, offset, bytes + done, part, MPI_BYTE, &status)))
      check_count(file, &status, part);
  }
}

void tegu_shared_write(TeguSharedFile *file, int64_t at, const void *bytes, size_t count) {
  if (file->stream)
    tegu_stream_write(file, at, bytes, count);
  else
    move(file, at, (char *)bytes, count, true);
}

void tegu_shared_read(TeguSharedFile *file, int64_t at, void *bytes, size_t count) {
  if (file->stream)
    tegu_stream_read(file, at, bytes, count);
  else
    move(file, at, bytes, count, false);
}

void tegu_shared_close(TeguSharedFile *file, bool written) {
  MPI_File *handle = file->handle;
  if (written)
    check(file, MPI_File_sync(*handle));
  check(file, MPI_File_close(handle));
  free(handle);
}
