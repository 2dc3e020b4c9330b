#include "gpu/device/build.h"

#include "base/process.h"
#include "base/text.h"
#include "cache/cache.h"
#include "gpu/device/diagnosis.h"
#include "gpu/device/host.h"
#include "gpu/device/pool.h"
#include "gpu/device/select.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// After this long, whoever claimed a kernel is taken to be stopped or stuck.
static const double patience_seconds = 60;

typedef struct {
  TeguBuild **builds;
  int count;
  _Atomic int next;
  bool wait_for_others;
} Round;

static TeguCache cache;

static void open_cache(void) {
  static bool opened;
  if (opened)
    return;
  opened = true;
  if (!tegu_cache_open(&cache))
    tegu_fatal("%s", cache.problem);
  if (cache.folder < 0 && tegu_node.rank == 0)
    tegu_notice("kernels are not cached, because the folder '%s' cannot be used: %s", cache.path,
                cache.problem);
}

static const char *precision_of(const TeguKernel *kernel) {
  return kernel->single_precision ? "single" : "double";
}

static TeguBytes make_key(const TeguBuild *build, size_t target_length) {
  const TeguKernel *kernel = build->kernel;
  TeguTarget *target = build->target;
  char *identity = target->identities[kernel->single_precision];
  if (!*identity)
    target->backend->identify(kernel->single_precision, identity);
  TeguText key = {0};
  tegu_text_add(&key, "%.*s\n%s %s\n%s\n%s\n%s", (int)target_length, target->name,
                target->backend->name, identity, precision_of(kernel), kernel->name,
                kernel->source);
  return (TeguBytes){key.chars, key.length};
}

static bool find_code(TeguBuild *build, TeguBytes key) {
  if (!tegu_cache_get(&cache, key, &build->code))
    return false;
  if (build->code.size > 0)
    return true;
  free(build->code.bytes);
  build->code.bytes = NULL;
  return false;
}

static bool has_entry(TeguBytes key) {
  TeguBytes value = {0};
  const bool found = tegu_cache_get(&cache, key, &value);
  free(value.bytes);
  return found;
}

void tegu_build_abandon(const TeguBuild *build) {
  if (!has_entry(build->key))
    tegu_cache_put(&cache, build->key, (TeguBytes){(char[]){""}, 0});
}

// Code that was warmed for "gfx90a" runs with any features, such as "gfx90a:sramecc+:xnack-".
static bool find_without_features(TeguBuild *build) {
  const char *features = strchr(build->target->name, ':');
  if (!features)
    return false;
  TeguBytes key = make_key(build, (size_t)(features - build->target->name));
  bool found = find_code(build, key);
  free(key.bytes);
  return found;
}

// The child is the `tegu` command that was installed with the plugin. The host starts its own.
static bool compile(const TeguBackend *backend, const char *target, const TeguKernel *kernel,
                    bool apart, TeguBytes *code, char **log) {
  Dl_info plugin;
  if (!apart || backend == &tegu_host_backend || !dladdr(backend, &plugin))
    return backend->compile(kernel, target, code, log);
  const char *slash = strrchr(plugin.dli_fname, '/');
  char program[4096];
  snprintf(program, sizeof program, "%.*s../../bin/tegu",
           slash ? (int)(slash + 1 - plugin.dli_fname) : 0, plugin.dli_fname);
  const char *command[] = {program, "warm", "--filter", target, precision_of(kernel), NULL};
  return tegu_run_filter(command, kernel->source, code, log);
}

void tegu_require_target(const TeguBackend *backend, const char *target) {
  TeguKernel empty = {.source = "extern \"C\" __global__ void trial() {}\n", .name = "trial"};
  TeguBytes code = {0};
  char *log = NULL;
  bool compiled = compile(backend, target, &empty, backend->compiles_apart, &code, &log);
  TeguDiagnosis diagnosis = tegu_diagnose(log ? log : "", "");
  free(code.bytes);
  free(log);
  if (!compiled)
    tegu_fatal("the installed %s does not know the target %s, or does not work (%s). If the GPU "
               "is newer than this release of %s, install a later one and build Tegu against it",
               backend->compiler, target, diagnosis.message, backend->toolkit);
}

bool tegu_build_from_cache(TeguBuild *build) {
  open_cache();
  TeguBytes key = make_key(build, strlen(build->target->name));
  const bool found = find_code(build, key) || find_without_features(build);
  if (found) {
    free(key.bytes);
    return true;
  }
  build->key = key;
  build->was_abandoned = has_entry(key);
  return false;
}

bool tegu_build_try(TeguBuild *build, bool apart) {
  int claim = -1;
  if (!tegu_cache_claim(&cache, build->key, &claim)) {
    if (build->first_refusal == 0)
      build->first_refusal = tegu_seconds();
    if (tegu_seconds() < build->first_refusal + patience_seconds)
      return false;
  }
  if (!find_code(build, build->key)) {
    build->compiled = compile(build->target->backend, build->target->name, build->kernel, apart,
                              &build->code, &build->log);
    build->failed = !build->compiled;
    if (build->compiled)
      build->store_error = tegu_cache_put(&cache, build->key, build->code);
  }
  if (claim >= 0)
    close(claim);
  return true;
}

static bool is_open(const TeguBuild *build) {
  return !build->code.bytes && !build->failed;
}

static void *work(void *argument) {
  Round *round = argument;
  for (int i; (i = round->next++) < round->count;) {
    TeguBuild *build = round->builds[i];
    const TeguBackend *backend = build->target->backend;
    const bool apart = backend->compiles_apart || (backend->takes_turns && i > 0);
    while (is_open(build) && !tegu_build_try(build, apart) && round->wait_for_others)
      usleep(2000);
  }
  return NULL;
}

static void run_round(TeguBuild **builds, int count, bool wait_for_others) {
  Round round = {builds, count, 0, wait_for_others};
  int open_jobs = 0, started = 0, cores = tegu_host_cores();
  for (int i = 0; i < count; i++)
    open_jobs += is_open(builds[i]);
  pthread_t threads[TEGU_MAX_THREADS];
  while (started + 1 < open_jobs && started + 1 < cores &&
         tegu_start_thread(&threads[started], work, &round) == 0)
    started++;
  work(&round);
  while (started > 0)
    pthread_join(threads[--started], NULL);
}

// Keeps what the message leaves out.
static void save_failure(const TeguBuild *build, char *path, size_t size) {
  static const char name[] = "last-failure.txt";
  *path = '\0';
  int file =
      openat(cache.folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (file < 0)
    return;
  if (dprintf(file, "%s\n#if 0\n%s\n#endif\n", build->kernel->source,
              build->log ? build->log : "") > 0)
    snprintf(path, size, " (the kernel and the whole log are in %s/%s)", cache.path, name);
  close(file);
}

static _Noreturn void report_failure(const TeguBuild *build) {
  if (build->target->backend != &tegu_host_backend)
    tegu_require_target(build->target->backend, build->target->name);
  TeguDiagnosis diagnosis = tegu_diagnose(build->log ? build->log : "", build->kernel->source);
  char saved[4200];
  save_failure(build, saved, sizeof saved);
  const char *compiler = build->target->backend->compiler;
  if (diagnosis.line > 0)
    tegu_fatal_at(diagnosis.file, diagnosis.line, "%s cannot compile this loop for %s: %s%s",
                  compiler, build->target->name, diagnosis.message, saved);
  tegu_fatal("%s cannot compile kernel %s for %s: %s%s", compiler, build->kernel->name,
             build->target->name, diagnosis.message, saved);
}

void tegu_build_finish(TeguBuild *build) {
  static bool told;
  if (build->failed)
    report_failure(build);
  if (build->store_error && !told)
    tegu_notice("kernels cannot be saved in '%s': %s", cache.path, strerror(build->store_error));
  told = told || build->store_error;
  free(build->key.bytes);
  free(build->log);
}

static int longest_first(const void *first, const void *second) {
  const TeguBuild *a = *(TeguBuild *const *)first, *b = *(TeguBuild *const *)second;
  if (a->key.size != b->key.size)
    return a->key.size > b->key.size ? -1 : 1;
  return (a > b) - (a < b);
}

// Processes that want the same kernels, as the ranks of a node do, share the work: each takes
// those that nobody has claimed, and only then waits for the rest.
void tegu_build_all(TeguBuild *builds, int count) {
  TeguBuild **missing = tegu_allocate((size_t)count, sizeof(TeguBuild *));
  int missing_count = 0;
  for (TeguBuild *build = builds; build < builds + count; build++)
    if (!tegu_build_from_cache(build))
      missing[missing_count++] = build;
  if (missing_count > 0) {
    qsort(missing, (size_t)missing_count, sizeof(TeguBuild *), longest_first);
    run_round(missing, missing_count, false);
    run_round(missing, missing_count, true);
    tegu_exit_handlers_first(); // a compiler adds its own when it first runs
  }
  for (int i = 0; i < missing_count; i++)
    tegu_build_finish(missing[i]);
  free(missing);
}
