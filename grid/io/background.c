#include "grid/io/background.h"

#include "base/report.h"
#include "grid/io/watched.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_JOBS = 64, MOST_BYTES = 512 << 20 }; // each job may hold an open file

typedef struct {
  void (*work)(void *data);
  void *data;
  size_t bytes;
  char *name; // owned
} Job;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static pthread_t worker;
static bool running;
static Job jobs[MOST_JOBS]; // a ring; a job stays in it until it is done
static int first, count;
static size_t pending_bytes;

static void *serve(void *unused) {
  (void)unused;
  pthread_mutex_lock(&lock);
  while (running || count > 0) {
    if (count == 0) {
      pthread_cond_wait(&changed, &lock);
      continue;
    }
    const Job job = jobs[first];
    pthread_mutex_unlock(&lock);
    job.work(job.data);
    pthread_mutex_lock(&lock);
    free(job.name);
    first = (first + 1) % MOST_JOBS;
    count--;
    pending_bytes -= job.bytes;
    pthread_cond_broadcast(&changed);
  }
  pthread_mutex_unlock(&lock);
  return NULL;
}

static void stop(void) {
  if (pthread_equal(pthread_self(), worker))
    return;
  pthread_mutex_lock(&lock);
  running = false;
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
  pthread_join(worker, NULL);
}

// The worker blocks all signals: they are meant for the program, and a closed pipe is an error.
static void start(void) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  running = true;
  const int error = pthread_create(&worker, NULL, serve, NULL);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (error != 0)
    tegu_fatal("cannot start the thread that writes files: %s", strerror(error));
  atexit(stop);
}

const char *tegu_without_folder(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

void tegu_in_background(void (*work)(void *data), void *data, size_t bytes, const char *path) {
  if (!running)
    start();
  const size_t size = strlen(tegu_without_folder(path)) + 1;
  char *name = memcpy(tegu_allocate(size, 1), tegu_without_folder(path), size);
  pthread_mutex_lock(&lock);
  while (count == MOST_JOBS || (count > 0 && pending_bytes + bytes > MOST_BYTES))
    pthread_cond_wait(&changed, &lock);
  jobs[(first + count++) % MOST_JOBS] = (Job){work, data, bytes, name};
  pending_bytes += bytes;
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
}

static bool is_pending(const char *path) {
  for (int at = 0; at < count; at++)
    if (!path || strcmp(jobs[(first + at) % MOST_JOBS].name, tegu_without_folder(path)) == 0)
      return true;
  return false;
}

void tegu_wait_for_output(const char *path) {
  pthread_mutex_lock(&lock);
  while (is_pending(path))
    pthread_cond_wait(&changed, &lock);
  pthread_mutex_unlock(&lock);
}

FILE *tegu_fopen(const char *path, const char *mode) {
  tegu_wait_for_output(path);
  return tegu_watch_stream(fopen(path, mode), path);
}

int tegu_fclose(FILE *stream) {
  if (!stream)
    tegu_fatal("fclose() got NULL: the fopen() before it has failed");
  tegu_unwatch_stream(stream);
  return fclose(stream);
}

int tegu_rename(const char *from, const char *to) {
  tegu_wait_for_output(from);
  return rename(from, to);
}
