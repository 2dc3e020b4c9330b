// Kernels for the host device, through the system's C compiler.
#include "base/process.h"
#include "base/report.h"
#include "gpu/device/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

// Without contraction, a value does not depend on which loops share a kernel.
#define ARITHMETIC "-ffp-contract=off -fno-math-errno -fno-trapping-math -fno-strict-aliasing"
#if defined __x86_64__
#define PROCESSOR "-march=native -mprefer-vector-width=512"
#else
#define PROCESSOR "-mcpu=native"
#endif
#define OPTIONS                                                                                    \
  "-std=gnu11 -DTEGU_HOST=1 -w -O1 -fopenmp-simd --param vect-epilogues-nomask=0 " PROCESSOR       \
  " " ARITHMETIC
#define INPUT_AND_OUTPUT "-pipe -fPIC -shared -nostartfiles -s -x c - -o /proc/self/fd/1 -lm"

enum { MAX_SETTING = 400, MAX_WORDS = 256 };

typedef struct {
  char text[TEGU_IDENTITY_SIZE];
  const char *words[MAX_WORDS];
} Command;

// The options in TEGU_HOST_CC come after ours, so that they win.
static void make_command(Command *command) {
  const char *setting = getenv("TEGU_HOST_CC");
  setting = setting ? setting + strspn(setting, " ") : "";
  if (strlen(setting) > MAX_SETTING)
    tegu_fatal("TEGU_HOST_CC is longer than %d characters", MAX_SETTING);
  const char *compiler = *setting ? setting : "cc";
  int length = (int)strcspn(compiler, " ");
  snprintf(command->text, sizeof command->text, "%.*s " OPTIONS "%.400s " INPUT_AND_OUTPUT, length,
           compiler, compiler + length);
}

static void split_words(Command *command) {
  char *rest = NULL;
  int count = 0;
  for (char *word = strtok_r(command->text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
    command->words[count++] = word;
  command->words[count] = NULL;
}

// Asking the compiler for its version would cost a warm run more than all its kernels.
static void find_program(const char *name, struct stat *status) {
  const char *folders = getenv("PATH");
  if (strchr(name, '/') || !folders) {
    stat(name, status);
    return;
  }
  while (*folders) {
    char path[4096];
    size_t length = strcspn(folders, ":");
    snprintf(path, sizeof path, "%.*s/%s", (int)length, folders, name);
    if (access(path, X_OK) == 0 && stat(path, status) == 0)
      return;
    folders += length + (folders[length] == ':');
  }
}

// Nodes that share a cache may differ in what "native" means.
static unsigned long processor_signature(void) {
  static const char *const keys[] = {"model name", "flags", "Features", "CPU part", "cpu"};
  unsigned long signature = 0;
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
    char value[4096];
    tegu_read_proc("/proc/cpuinfo", keys[i], value, sizeof value);
    signature = crc32_z(signature, (const Bytef *)value, strlen(value));
  }
  return signature;
}

void tegu_host_identify(bool single_precision, char identity[TEGU_IDENTITY_SIZE]) {
  (void)single_precision;
  Command command;
  make_command(&command);
  int length = snprintf(identity, TEGU_IDENTITY_SIZE, "%.800s", command.text);
  split_words(&command);
  struct stat compiler = {0};
  find_program(command.words[0], &compiler);
  snprintf(identity + length, (size_t)(TEGU_IDENTITY_SIZE - length),
           " (%lld bytes, dated %lld; processor %08lx)", (long long)compiler.st_size,
           (long long)compiler.st_mtime, processor_signature());
}

bool tegu_host_compile(const TeguKernel *kernel, const char *target, TeguBytes *code, char **log) {
  (void)target;
  Command command;
  make_command(&command);
  split_words(&command);
  return tegu_run_filter(command.words, kernel->source, code, log);
}
