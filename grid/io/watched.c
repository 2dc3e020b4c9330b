#include "grid/io/watched.h"

#include "base/report.h"
#include "grid/io/failure.h"

#include <errno.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  FILE *stream;
  dev_t device;
  ino_t inode;
  char name[256];
} Watched;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Watched *by_descriptor;
static int descriptor_count;

FILE *tegu_watch_stream(FILE *stream, const char *name) {
  struct stat status;
  int descriptor = stream ? fileno(stream) : -1;
  if (descriptor < 0 || fstat(descriptor, &status) != 0)
    return stream;
  pthread_mutex_lock(&lock);
  if (descriptor >= descriptor_count)
    by_descriptor = tegu_reallocate(by_descriptor, (size_t)descriptor + 1, sizeof *by_descriptor);
  while (descriptor_count <= descriptor)
    by_descriptor[descriptor_count++] = (Watched){0};
  Watched *entry = &by_descriptor[descriptor];
  *entry = (Watched){__fwritable(stream) ? stream : NULL, status.st_dev, status.st_ino, ""};
  snprintf(entry->name, sizeof entry->name, "%s", name);
  pthread_mutex_unlock(&lock);
  return stream;
}

static void unwatch(int descriptor) {
  Watched entry = by_descriptor[descriptor];
  by_descriptor[descriptor].stream = NULL;
  // Code that qcc did not compile may have closed the stream.
  struct stat status;
  if (!entry.stream || fstat(descriptor, &status) != 0 || status.st_dev != entry.device ||
      status.st_ino != entry.inode)
    return;
  const sigset_t previous = tegu_hold_write_signals();
  if (fflush(entry.stream) != 0)
    tegu_output_failed("the program", entry.name, strerror(errno));
  else if (ferror(entry.stream))
    tegu_output_failed("the program", entry.name,
                       "part was lost, as on a full disk or closed pipe");
  tegu_release_write_signals(&previous);
}

void tegu_unwatch_stream(FILE *stream) {
  int descriptor = fileno(stream);
  pthread_mutex_lock(&lock);
  if (descriptor >= 0 && descriptor < descriptor_count &&
      by_descriptor[descriptor].stream == stream)
    unwatch(descriptor);
  pthread_mutex_unlock(&lock);
}

void tegu_unwatch_streams(void) {
  pthread_mutex_lock(&lock);
  for (int descriptor = 0; descriptor < descriptor_count; descriptor++)
    unwatch(descriptor);
  pthread_mutex_unlock(&lock);
}
