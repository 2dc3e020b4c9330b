#include "cli/trial.h"

#include "base/process.h"
#include "cli/system.h"
#include "grid/run/trial.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LINES_OF_LOG = 12 };

// ---- The run's folder ---------------------------------------------------------------------------

// A link would let the trial overwrite the original.
static bool copy_file(const char *name, int folder) {
  struct stat status;
  if (stat(name, &status) != 0 || !S_ISREG(status.st_mode) || !faccessat(folder, name, F_OK, 0))
    return true;
  const int from = open(name, O_RDONLY | O_CLOEXEC);
  const int to = openat(folder, name, O_WRONLY | O_CREAT | O_CLOEXEC, status.st_mode);
  ssize_t sent = 0;
  while ((sent = sendfile(to, from, NULL, INT_MAX)) > 0)
    continue;
  const bool copied = sent == 0 || complain("cannot copy %s: %s", name, strerror(errno));
  close(from);
  close(to);
  return copied;
}

// Gives the folder what `name` refers to in the current one: the file, and the folders on its way.
static bool mirror(char *name, int folder) {
  if (*name == '/' || strstr(name, ".."))
    return true;
  for (char *end = name; *end;) {
    end += 1 + strcspn(end + 1, "/");
    const char next = *end;
    *end = '\0';
    struct stat status;
    if (stat(name, &status) == 0 && S_ISDIR(status.st_mode))
      mkdirat(folder, name, 0700);
    *end = next;
  }
  return copy_file(name, folder);
}

// Takes all that lies between two quotes of a line for a name, as few will be those of files.
static bool mirror_quoted(const char *text, int folder) {
  bool done = true;
  while (done && (text = strchr(text, '"'))) {
    const size_t length = strcspn(++text, "\"\n");
    char *name = string_format("%.*s", (int)length, text);
    done = text[length] != '"' || mirror(name, folder);
    free(name);
  }
  return done;
}

static bool provide_inputs(const StringList *command, const Expansion *program, int folder) {
  bool done = true;
  for (size_t i = 1; done && i < command->count; i++)
    done = mirror(command->items[i], folder);
  for (size_t i = 0; done && i < program->file_count; i++)
    done = program->files[i].origin != FROM_USER || mirror_quoted(program->files[i].text, folder);
  return done;
}

// ---- The run ------------------------------------------------------------------------------------

static void print_last_lines(const char *log) {
  const char *start = log + strlen(log);
  for (int lines = 0; start > log && (lines += start[-1] == '\n') <= LINES_OF_LOG;)
    start--;
  fputs(start, stderr);
}

static void print_notices(char *log) {
  while (log) {
    const char *line = strsep(&log, "\n");
    if (string_starts_with(line, "tegu:"))
      fprintf(stderr, "%s\n", line);
  }
}

static bool print_outcome(int status, char *log, const char *report) {
  if (status == 0 && *report) {
    print_notices(log);
    printf("\n%s", report);
    return true;
  }
  print_last_lines(log);
  if (WIFSIGNALED(status))
    return complain("the trial run was ended by a signal: %s", strsignal(WTERMSIG(status)));
  if (status == 0)
    return complain("the program left by _exit() or its kin, so nothing was measured");
  return complain("the trial run failed, with status %d", WEXITSTATUS(status));
}

static pid_t start_in(int folder, const StringList *command, int log) {
  const int here = open(".", O_PATH | O_CLOEXEC), nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
  const int streams[] = {nowhere, nowhere, log};
  fflush(NULL);
  pid_t child = -1;
  if (fchdir(folder) == 0)
    child =
        tegu_spawn((const char *const *)command->items, (TeguChildSettings){.streams = streams});
  if (child < 0 || fchdir(here) != 0)
    complain("cannot start the trial run: %s", strerror(errno));
  close(here);
  close(nowhere);
  return child;
}

static bool measure(const Trial *trial, const StringList *command, int folder) {
  char *path = string_format("%s.report", command->items[0]);
  char *setting = string_format("%d %s", trial->steps, path);
  setenv(TEGU_TRIAL_VARIABLE, setting, 1);
  setenv("TEGU_COMPILE", "wait", 1); // the steps are to be those of a long run
  const int log = tegu_memory_file(NULL, 0);
  const pid_t child = start_in(folder, command, log);
  int status = 0;
  bool done = child >= 0 && wait_for_child(child, &status);
  const int report = open(path, O_RDONLY | O_CLOEXEC);
  char *log_text = tegu_read_descriptor(log).bytes;
  char *report_text = tegu_read_descriptor(report).bytes;
  done = done && print_outcome(status, log_text, report_text);
  close(log), close(report);
  free(log_text), free(report_text), free(setting), free(path);
  return done;
}

// The folder lies in the current one, as that of `make prog.hip.tst` does, so ../NAME is the same.
bool run_trial(const Trial *trial, const char *executable, const Expansion *program) {
  char name[] = "tegu-trial-XXXXXX", absolute[PATH_MAX];
  if (!realpath(executable, absolute) || !mkdtemp(name))
    return complain("cannot make a folder here for the trial run: %s", strerror(errno));
  StringList command = {0};
  string_list_add(&command, absolute);
  for (char *const *argument = trial->arguments; *argument; argument++)
    string_list_add(&command, *argument);
  const int folder = open(name, O_PATH | O_CLOEXEC);
  const bool done = provide_inputs(&command, program, folder) && measure(trial, &command, folder);
  close(folder);
  string_list_release(&command);
  remove_folder(name);
  return done;
}
