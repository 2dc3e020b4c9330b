// tegu warm: runs a program, which also compiles each of its kernels for other GPUs.
#include "gpu/device/warm.h"

#include "base/process.h"
#include "base/text.h"
#include "cache/cache.h"
#include "cli/commands.h"
#include "gpu/device/select.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// The child process of gpu/device/build.c: source from a file on stdin, code to stdout.
static int filter(const char *target, const char *precision) {
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); // an unknown target crashes HIPRTC
  setenv("AMD_COMGR_CACHE", "0", 0);              // ROCm 7's own cache would duplicate ours
  TeguBytes source = tegu_read_descriptor(STDIN_FILENO), code = {0};
  int output = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO); // what the compiler prints belongs in the log
  TeguKernel kernel = {.source = source.bytes, .single_precision = !strcmp(precision, "single")};
  char *log = NULL;
  bool done = tegu_backend_for_target(target)->compile(&kernel, target, &code, &log) &&
              write(output, code.bytes, code.size) == (ssize_t)code.size;
  fputs(log ? log : "", stderr);
  _exit(!done); // without the time that the compiler takes to tidy up
}

static void require_cache(void) {
  TeguCache cache;
  if (!tegu_cache_open(&cache) || cache.folder < 0)
    tegu_fatal("the cache '%s' cannot be warmed: %s", cache.path, cache.problem);
  tegu_cache_close(&cache);
}

// tegu warm ("--target" TARGET | "--target=" TARGET)+ ["--"] PROGRAM ARGUMENT*
int warm_command(int argc, char **argv) {
  if (argc == 4 && strcmp(argv[1], "--filter") == 0)
    return filter(argv[2], argv[3]);
  const char *targets[TEGU_MAX_WARM_TARGETS];
  int count = 0, at = 1;
  for (; at < argc && count < TEGU_MAX_WARM_TARGETS; at++)
    if (strcmp(argv[at], "--target") == 0 && at + 1 < argc)
      targets[count++] = argv[++at];
    else if (strncmp(argv[at], "--target=", 9) == 0)
      targets[count++] = argv[at] + 9;
    else
      break;
  at += at < argc && strcmp(argv[at], "--") == 0;
  if (count == 0 || at == argc || *argv[at] == '-') {
    fputs("usage: tegu warm --target TARGET [--target TARGET]... -- PROGRAM [ARGUMENTS]\n", stderr);
    return EXIT_USAGE;
  }
  require_cache();
  TeguText list = {0};
  for (int i = 0; i < count; i++) {
    tegu_require_target(tegu_backend_for_target(targets[i]), targets[i]);
    tegu_text_add(&list, "%s%s", i ? "," : "", targets[i]);
  }
  setenv(TEGU_WARM_VARIABLE, list.chars, 1);
  free(list.chars);
  execvp(argv[at], argv + at);
  tegu_fatal("cannot run %s: %s", argv[at], strerror(errno));
}
