#include "base/process.h"

#include "base/report.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns 0 or the number of an error.
static int start(pid_t *child, const char *const *command, const TeguChildSettings *settings) {
  sigset_t warnings;
  sigemptyset(&warnings);
  sigaddset(&warnings, SIGTERM);
  sigaddset(&warnings, SIGUSR1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &warnings);
  posix_spawnattr_setflags(&attributes,
                           (short)((settings->ignores_warnings ? POSIX_SPAWN_SETSIGMASK : 0) |
                                   (settings->own_group ? POSIX_SPAWN_SETPGROUP : 0)));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; settings->streams && i < 3; i++)
    posix_spawn_file_actions_adddup2(&actions, settings->streams[i], i);
  int error = posix_spawnp(child, command[0], &actions, &attributes, (char **)command, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

// All of this outlasts exec.
static void confine(const TeguChildSettings *settings) {
  for (int i = 0; settings->streams && i < 3; i++)
    dup2(settings->streams[i], i);
  for (const char *const *variable = settings->variables; variable && *variable; variable++)
    putenv((char *)*variable);
  if (settings->memory_limit)
    setrlimit(RLIMIT_DATA, &(struct rlimit){settings->memory_limit, settings->memory_limit});
  alarm(settings->time_limit);
}

// posix_spawn() cannot set a limit. The pipe brings back the error, or closes as the command
// starts.
static int start_limited(pid_t *child, const char *const *command,
                         const TeguChildSettings *settings) {
  int ends[2], error = 0;
  if (pipe2(ends, O_CLOEXEC) != 0)
    return errno;
  *child = fork();
  if (*child == 0) {
    confine(settings);
    execvp(command[0], (char **)command);
    _exit(write(ends[1], &errno, sizeof errno) < 0);
  }
  error = *child < 0 ? errno : 0;
  close(ends[1]);
  if (read(ends[0], &error, sizeof error) > 0)
    waitpid(*child, NULL, 0);
  close(ends[0]);
  return error;
}

pid_t tegu_spawn(const char *const *command, TeguChildSettings settings) {
  pid_t child = -1;
  errno = settings.memory_limit || settings.time_limit ? start_limited(&child, command, &settings)
                                                       : start(&child, command, &settings);
  return errno ? -1 : child;
}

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

static _Thread_local _Atomic pid_t *shown_child;

void tegu_show_filters_in(_Atomic pid_t *child) {
  shown_child = child;
}

// The id is taken away before it can pass to another process.
static void show_until_it_ends(pid_t child) {
  siginfo_t ending;
  *shown_child = child;
  while (waitid(P_PID, (id_t)child, &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR)
    ;
  *shown_child = 0;
}

// A program that a batch system has warned finishes its step, for which it may need this compiler.
static bool run(const char *const *command, const int files[3]) {
  pid_t child = tegu_spawn(command, (TeguChildSettings){.streams = files,
                                                        .own_group = shown_child != NULL,
                                                        .ignores_warnings = true});
  if (child < 0) {
    dprintf(files[2], "error: cannot run %s: %s\n", command[0], strerror(errno));
    return false;
  }
  if (shown_child)
    show_until_it_ends(child);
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
