#include "base/process.h"

#include "base/report.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int tegu_memory_file(const char *bytes, size_t size) {
  int file = memfd_create("tegu", MFD_CLOEXEC);
  if (file >= 0 && size > 0 && pwrite(file, bytes, size, 0) != (ssize_t)size) {
    close(file);
    return -1;
  }
  return file;
}

TeguBytes tegu_read_descriptor(int descriptor) {
  off_t end = lseek(descriptor, 0, SEEK_END);
  size_t size = end > 0 ? (size_t)end : 0;
  char *bytes = tegu_allocate(size + 1, 1);
  ssize_t got = pread(descriptor, bytes, size, 0);
  return (TeguBytes){bytes, got > 0 ? (size_t)got : 0};
}

// A batch system warns a whole process group. The program then finishes its step, for which it
// may need this compiler, so the child does not hear the warning.
static int start(const char *const *command, const int files[3], pid_t *child) {
  sigset_t warnings;
  sigemptyset(&warnings);
  sigaddset(&warnings, SIGTERM);
  sigaddset(&warnings, SIGUSR1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &warnings);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; i++)
    posix_spawn_file_actions_adddup2(&actions, files[i], i);
  int error = posix_spawnp(child, command[0], &actions, &attributes, (char **)command, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

static bool run(const char *const *command, const int files[3]) {
  pid_t child = 0;
  int error = start(command, files, &child);
  if (error) {
    dprintf(files[2], "error: cannot run %s: %s\n", command[0], strerror(error));
    return false;
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0)
    if (errno != EINTR) // the program ignores SIGCHLD, so only the output can tell
      return lseek(files[1], 0, SEEK_END) > 0;
  if (WIFSIGNALED(status))
    dprintf(files[2], "\nerror: the compiler crashed: %s\n", strsignal(WTERMSIG(status)));
  return status == 0;
}

bool tegu_run_filter(const char *const *command, const char *input, TeguBytes *output, char **log) {
  const int files[3] = {tegu_memory_file(input, strlen(input)), tegu_memory_file(NULL, 0),
                        tegu_memory_file(NULL, 0)};
  if (files[0] < 0 || files[1] < 0 || files[2] < 0)
    tegu_fatal("cannot make a file in memory for %s: %s", command[0], strerror(errno));
  bool succeeded = run(command, files);
  *output = tegu_read_descriptor(files[1]);
  *log = tegu_read_descriptor(files[2]).bytes;
  for (int i = 0; i < 3; i++)
    close(files[i]);
  return succeeded && output->size > 0;
}
