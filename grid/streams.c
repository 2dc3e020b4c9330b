// Pipes, and the standard streams of each rank.
#include "grid/internal.h"
#include "grid/io/background.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static FILE **pipes;
static size_t pipe_count;

FILE *tegu_open_pipe(const char *command, const char *mode) {
  if (tegu_rank > 0)
    return fopen("/dev/null", mode);
  tegu_wait_for_output(NULL); // the command may read it
  FILE *stream = popen(command, mode);
  if (stream) {
    pipes = tegu_reallocate(pipes, pipe_count + 1, sizeof(FILE *));
    pipes[pipe_count++] = stream;
  }
  return stream;
}

int tegu_run_command(const char *command) {
  tegu_wait_for_output(NULL);
  return tegu_rank == 0 ? system(command) : 0;
}

int tegu_close_pipe(FILE *stream) {
  for (size_t n = 0; n < pipe_count; n++)
    if (pipes[n] == stream) {
      pipes[n] = pipes[--pipe_count];
      return pclose(stream);
    }
  return fclose(stream);
}

void tegu_close_pipes(void) {
  while (pipe_count > 0)
    pclose(pipes[--pipe_count]);
}

FILE *tegu_open_for_rank(const char *name, const char *mode) {
  char *path = NULL;
  if (asprintf(&path, "%s-%d", name, tegu_rank) < 0)
    return NULL;
  FILE *stream = fopen(path, mode);
  free(path);
  return stream;
}

FILE *tegu_shared_stream(int descriptor) {
  static FILE *sink;
  if (tegu_rank == 0)
    return descriptor == 1 ? stdout : stderr;
  if (!sink && !(sink = fopen("/dev/null", "w")))
    tegu_fatal("cannot open /dev/null: %s", strerror(errno));
  return sink;
}

FILE *tegu_own_stream(int descriptor) {
  static FILE *streams[2];
  if (tegu_rank == 0)
    return tegu_shared_stream(descriptor);
  const char *name = descriptor == 1 ? "out" : "log";
  FILE **stream = &streams[descriptor == 1];
  if (!*stream && !(*stream = tegu_open_for_rank(name, "w")))
    tegu_fatal("cannot write %s-%d: %s", name, tegu_rank, strerror(errno));
  return *stream;
}
