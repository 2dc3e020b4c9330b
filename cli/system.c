#include "cli/system.h"

#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

static char *scratch;
static volatile sig_atomic_t interruption;

bool complain(const char *format, ...) {
  fputs("tegu: error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  return false;
}

char *find_home(void) {
  char *prefix = realpath("/proc/self/exe", NULL);
  if (!prefix)
    tegu_fatal("cannot find where Tegu is installed: /proc/self/exe: %s", strerror(errno));
  for (int level = 0; level < 2 && strrchr(prefix, '/'); level++)
    *strrchr(prefix, '/') = '\0';
  char *home = string_format("%s/lib/tegu", prefix);
  free(prefix);
  return home;
}

// ---- Files --------------------------------------------------------------------------------------

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

void remove_folder(const char *path) {
  nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static void remove_scratch(void) {
  remove_folder(scratch);
  free(scratch);
  if (interruption) {
    signal(interruption, SIG_DFL);
    raise(interruption);
  }
}

static void note_interruption(int number) {
  interruption = number;
}

const char *scratch_folder(void) {
  if (scratch)
    return scratch;
  const char *parent = getenv("TMPDIR");
  if (!parent || !*parent)
    parent = "/tmp";
  char *folder = string_format("%s/tegu-XXXXXX", parent);
  if (!mkdtemp(folder)) {
    complain("cannot make a folder in %s: %s; set TMPDIR to another", parent, strerror(errno));
    free(folder);
    return NULL;
  }
  scratch = folder;
  atexit(remove_scratch);
  // A second signal ends the process at once.
  struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESETHAND};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  return scratch;
}

bool write_file(const char *path, const char *text, size_t length) {
  FILE *stream = fopen(path, "w");
  bool written = stream && fwrite(text, 1, length, stream) == length;
  if (stream && fclose(stream) != 0)
    written = false;
  return written || complain("cannot write %s: %s", path, strerror(errno));
}

void add_make_word(TeguText *text, const char *word, size_t length) {
  for (size_t i = 0; i < length; i++)
    tegu_text_add(text, "%s%c",
                  strchr(" \t#\\", word[i]) ? "\\"
                  : word[i] == '$'          ? "$"
                                            : "",
                  word[i]);
}

// ---- Commands -----------------------------------------------------------------------------------

bool split_words(const char *text, StringList *words) {
  wordexp_t expanded;
  if (wordexp(text, &expanded, WRDE_NOCMD) != 0)
    return complain("cannot split '%s' into words: only quotes and $VARIABLES may be used", text);
  for (size_t i = 0; i < expanded.we_wordc; i++)
    string_list_add(words, expanded.we_wordv[i]);
  wordfree(&expanded);
  return true;
}

static pid_t start(const StringList *command, TeguChildSettings settings) {
  if (interruption)
    return -1;
  fflush(NULL);
  pid_t child = tegu_spawn((const char *const *)command->items, settings);
  if (child < 0)
    complain("cannot run the C compiler '%s': %s; CC99 names another", command->items[0],
             strerror(errno));
  return child;
}

bool wait_for_child(pid_t child, int *status) {
  while (waitpid(child, status, 0) < 0) {
    if (errno != EINTR)
      return false;
    kill(child, interruption);
  }
  return !interruption;
}

static bool succeeds(pid_t child) {
  int status = 0;
  return child >= 0 && wait_for_child(child, &status) && WIFEXITED(status) &&
         WEXITSTATUS(status) == 0;
}

bool run_command(const StringList *command) {
  return succeeds(start(command, (TeguChildSettings){0}));
}

static CaptureStatus capture(const StringList *command, size_t limit, TeguText *output,
                             int errors) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    complain("cannot make a pipe: %s", strerror(errno));
    return CAPTURE_FAILED;
  }
  const int streams[] = {STDIN_FILENO, ends[1], errors};
  pid_t child =
      start(command, (TeguChildSettings){.streams = streams, .memory_limit = CAPTURE_MEMORY});
  close(ends[1]);
  // Only the pages that are filled take memory.
  *output = (TeguText){.chars = tegu_allocate(limit + 1, 1), .capacity = limit + 1};
  ssize_t count = 0;
  while ((count = read(ends[0], output->chars + output->length, limit - output->length)) > 0)
    output->length += (size_t)count;
  bool too_large = output->length == limit;
  if (too_large)
    kill(child, SIGTERM);
  close(ends[0]);
  bool succeeded = succeeds(child);
  // A failure has no status of its own for a lack of memory.
  struct rusage usage;
  if (!succeeded && getrusage(RUSAGE_CHILDREN, &usage) == 0)
    too_large |= usage.ru_maxrss > CAPTURE_MEMORY / 2 / 1024;
  return too_large ? CAPTURE_TOO_LARGE : succeeded ? CAPTURE_DONE : CAPTURE_FAILED;
}

CaptureStatus capture_command(const StringList *command, size_t limit, TeguText *output) {
  return capture(command, limit, output, STDERR_FILENO);
}

CaptureStatus capture_quietly(const StringList *command, size_t limit, TeguText *output) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  CaptureStatus status = capture(command, limit, output, nowhere);
  close(nowhere);
  return status;
}
