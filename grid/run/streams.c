// Pipes, and the standard streams of each rank.
#include "grid/streams.h"
#include "grid/io/background.h"
#include "grid/io/watched.h"
#include "grid/ranks.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static FILE **pipes;
static size_t pipe_count;

static void do_nothing(int signal_number) {
  (void)signal_number;
}

// A plotter that dies must not take the run with it. Unlike SIG_IGN, a handler is not inherited.
static void survive_closed_pipes(void) {
  struct sigaction present, survive = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
  if (sigaction(SIGPIPE, NULL, &present) == 0 && present.sa_handler == SIG_DFL)
    sigaction(SIGPIPE, &survive, NULL);
}

FILE *tegu_open_pipe(const char *command, const char *mode) {
  if (tegu_rank > 0)
    return fopen("/dev/null", mode);
  tegu_wait_for_output(NULL); // the command may read it
  if (*mode == 'w')
    survive_closed_pipes();
  FILE *stream = tegu_watch_stream(popen(command, mode), command);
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
  tegu_unwatch_stream(stream);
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
  FILE *stream = tegu_watch_stream(fopen(path, mode), path);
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
