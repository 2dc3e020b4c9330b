// Child processes with a time limit, whose output is kept.
#include "base/process.h"
#include "cli/selftest/selftest.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

unsigned child_seconds = 120;

char *scratch_path(const char *name) {
  return string_format("%s/%s", scratch_folder(), name);
}

static char *read_and_close(int file) {
  char *text = tegu_read_descriptor(file).bytes;
  if (file >= 0)
    close(file);
  return text;
}

char *read_text(const char *path) {
  return read_and_close(open(path, O_RDONLY | O_CLOEXEC));
}

static char *describe_ending(int status) {
  if (WIFEXITED(status))
    return string_format("it ended with status %d", WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGALRM)
    return string_format("it was stopped after %u s; --timeout allows more", child_seconds);
  return string_format("it crashed: %s", strsignal(WTERMSIG(status)));
}

Child run_child(const char *const *command, const char *const *settings) {
  int output = tegu_memory_file(NULL, 0), log = tegu_memory_file(NULL, 0), status = 0;
  if (output < 0 || log < 0)
    tegu_fatal("cannot make a file in memory: %s", strerror(errno));
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // a crash is reported, and leaves no core file
  pid_t process =
      tegu_spawn(command, (TeguChildSettings){.streams = (int[]){STDIN_FILENO, output, log},
                                              .time_limit = child_seconds,
                                              .variables = settings});
  if (process < 0) {
    dprintf(log, "cannot run %s: %s\n", command[0], strerror(errno));
    status = W_EXITCODE(127, 0);
  }
  if (process >= 0 && !wait_for_child(process, &status))
    exit(EXIT_FAILURE);
  return (Child){.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                 .ending = describe_ending(status),
                 .output = read_and_close(output),
                 .log = read_and_close(log)};
}

void child_release(Child *child) {
  free(child->ending);
  free(child->output);
  free(child->log);
}
