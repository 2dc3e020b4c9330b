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
  TeguBuild *build;
  TeguBytes key;
  char *log;
  bool failed;
  int store_error;
} Job;

typedef struct {
  Job *jobs;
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

// Code that was warmed for "gfx90a" runs with any features, such as "gfx90a:sramecc+:xnack-".
static bool find_without_features(TeguBuild *build) {
  const char *features = strchr(build->target->name, ':');
  if (!features)
    return false;
  TeguBytes key = make_key(build, (size_t)(features - build->target->name));
  bool found = tegu_cache_get(&cache, key, &build->code);
  free(key.bytes);
  return found;
}

// The child is the `tegu` command that was installed with the plugin.
static bool compile(const TeguBackend *backend, const char *target, const TeguKernel *kernel,
                    bool apart, TeguBytes *code, char **log) {
  Dl_info plugin;
  if (!apart || !dladdr(backend, &plugin))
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

static bool claim_job(const Job *job, bool wait_for_others, int *claim) {
  double deadline = tegu_seconds() + patience_seconds;
  while (!tegu_cache_claim(&cache, job->key, claim) && tegu_seconds() < deadline) {
    if (!wait_for_others)
      return false;
    usleep(2000);
  }
  return true;
}

static void do_job(Job *job, const Round *round) {
  TeguBuild *build = job->build;
  const TeguBackend *backend = build->target->backend;
  bool apart = backend->compiles_apart || (backend->takes_turns && job != round->jobs);
  int claim = -1;
  if (!claim_job(job, round->wait_for_others, &claim))
    return;
  if (!tegu_cache_get(&cache, job->key, &build->code)) {
    build->compiled =
        compile(backend, build->target->name, build->kernel, apart, &build->code, &job->log);
    job->failed = !build->compiled;
    if (build->compiled)
      job->store_error = tegu_cache_put(&cache, job->key, build->code);
  }
  if (claim >= 0)
    close(claim);
}

static bool is_open(const Job *job) {
  return !job->build->code.bytes && !job->failed;
}

static void *work(void *argument) {
  Round *round = argument;
  for (int i; (i = round->next++) < round->count;)
    if (is_open(&round->jobs[i]))
      do_job(&round->jobs[i], round);
  return NULL;
}

static void run_round(Job *jobs, int count, bool wait_for_others) {
  Round round = {jobs, count, 0, wait_for_others};
  int open_jobs = 0, started = 0, cores = tegu_host_cores();
  for (int i = 0; i < count; i++)
    open_jobs += is_open(&jobs[i]);
  pthread_t threads[TEGU_MAX_THREADS];
  while (started + 1 < open_jobs && started + 1 < cores &&
         tegu_start_thread(&threads[started], work, &round) == 0)
    started++;
  work(&round);
  while (started > 0)
    pthread_join(threads[--started], NULL);
}

// Keeps what the message leaves out.
static void save_failure(const Job *job, char *path, size_t size) {
  static const char name[] = "last-failure.txt";
  *path = '\0';
  int file =
      openat(cache.folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (file < 0)
    return;
  if (dprintf(file, "%s\n#if 0\n%s\n#endif\n", job->build->kernel->source,
              job->log ? job->log : "") > 0)
    snprintf(path, size, " (the kernel and the whole log are in %s/%s)", cache.path, name);
  close(file);
}

static _Noreturn void report_failure(const Job *job) {
  const TeguBuild *build = job->build;
  if (build->target->backend != &tegu_host_backend)
    tegu_require_target(build->target->backend, build->target->name);
  TeguDiagnosis diagnosis = tegu_diagnose(job->log ? job->log : "", build->kernel->source);
  char saved[4200];
  save_failure(job, saved, sizeof saved);
  const char *compiler = build->target->backend->compiler;
  if (diagnosis.line > 0)
    tegu_fatal_at(diagnosis.file, diagnosis.line, "%s cannot compile this loop for %s: %s%s",
                  compiler, build->target->name, diagnosis.message, saved);
  tegu_fatal("%s cannot compile kernel %s for %s: %s%s", compiler, build->kernel->name,
             build->target->name, diagnosis.message, saved);
}

static void finish_job(Job *job) {
  static bool told;
  if (job->failed)
    report_failure(job);
  if (job->store_error && !told)
    tegu_notice("kernels cannot be saved in '%s': %s", cache.path, strerror(job->store_error));
  told = told || job->store_error;
  free(job->key.bytes);
  free(job->log);
}

static int longest_first(const void *first, const void *second) {
  const Job *a = first, *b = second;
  if (a->key.size != b->key.size)
    return a->key.size > b->key.size ? -1 : 1;
  return (a->build > b->build) - (a->build < b->build);
}

// Processes that want the same kernels, as the ranks of a node do, share the work: each takes
// those that nobody has claimed, and only then waits for the rest.
void tegu_build_all(TeguBuild *builds, int count) {
  open_cache();
  Job *jobs = tegu_allocate((size_t)count, sizeof *jobs);
  int missing = 0;
  for (TeguBuild *build = builds; build < builds + count; build++) {
    TeguBytes key = make_key(build, strlen(build->target->name));
    if (tegu_cache_get(&cache, key, &build->code) || find_without_features(build))
      free(key.bytes);
    else
      jobs[missing++] = (Job){.build = build, .key = key};
  }
  if (missing > 0) {
    qsort(jobs, (size_t)missing, sizeof *jobs, longest_first);
    run_round(jobs, missing, false);
    run_round(jobs, missing, true);
    tegu_exit_handlers_first(); // a compiler adds its own when it first runs
  }
  for (int i = 0; i < missing; i++)
    finish_job(&jobs[i]);
  free(jobs);
}
