#include "grid/io/failure.h"

#include "base/report.h"
#include "grid/io/background.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_REPORTS = 20, MESSAGE_SIZE = 1024 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char reported[MOST_REPORTS][MESSAGE_SIZE];
static int report_count;
static long failure_count;

void tegu_output_failed(const char *what, const char *target, const char *cause) {
  char message[MESSAGE_SIZE];
  snprintf(message, sizeof message, "%s: cannot write %s: %s", what, target, cause);
  pthread_mutex_lock(&lock);
  failure_count++;
  int at = 0;
  while (at < report_count && strcmp(reported[at], message) != 0)
    at++;
  if (at == report_count && report_count < MOST_REPORTS) {
    memcpy(reported[report_count++], message, sizeof message);
    tegu_notice("%s", message);
  }
  pthread_mutex_unlock(&lock);
}

// A destructor runs after every atexit() handler, so changing the status here skips none of them.
__attribute__((destructor)) static void end_with_failure(void) {
  if (failure_count == 0)
    return;
  tegu_hold_write_signals();
  tegu_notice("%ld output%s failed", failure_count, failure_count == 1 ? "" : "s");
  fflush(NULL);
  _exit(EXIT_FAILURE);
}

static sigset_t write_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  sigaddset(&signals, SIGXFSZ);
  return signals;
}

sigset_t tegu_hold_write_signals(void) {
  sigset_t previous;
  const sigset_t signals = write_signals();
  pthread_sigmask(SIG_BLOCK, &signals, &previous);
  return previous;
}

void tegu_release_write_signals(const sigset_t *previous) {
  const sigset_t signals = write_signals();
  const struct timespec now = {0};
  while (sigtimedwait(&signals, NULL, &now) > 0)
    continue;
  pthread_sigmask(SIG_SETMASK, previous, NULL);
}

void tegu_flush_output(FILE *stream, const char *what, const char *path) {
  if (fflush(stream) == 0 && !ferror(stream))
    return;
  const char *unnamed = stream == stdout ? "the standard output" : "to its stream";
  tegu_output_failed(what, path ? path : unnamed, strerror(errno));
  clearerr(stream);
}

void tegu_close_output(FILE *stream, const char *what, const char *path) {
  tegu_flush_output(stream, what, path);
  if (fclose(stream) != 0)
    tegu_output_failed(what, path, strerror(errno));
}

FILE *tegu_create_output(const char *what, const char *path) {
  tegu_wait_for_output(path);
  FILE *stream = fopen(path, "we");
  if (!stream)
    tegu_output_failed(what, path, strerror(errno));
  return stream;
}

void tegu_write_output(const char *what, const char *path, FILE *stream,
                       void (*write)(FILE *stream, const void *data), const void *data) {
  if (!path && !stream)
    tegu_output_failed(what, "to its stream", "it is NULL, as after a failed fopen()");
  if (path)
    stream = tegu_create_output(what, path);
  if (!stream)
    return;
  const sigset_t previous = tegu_hold_write_signals();
  write(stream, data);
  (path ? tegu_close_output : tegu_flush_output)(stream, what, path);
  tegu_release_write_signals(&previous);
}
