// Child processes. Commands are lists of words, ended by NULL, and never pass through a shell.
#ifndef TEGU_BASE_PROCESS_H
#define TEGU_BASE_PROCESS_H

#include "base/bytes.h"

#include <stdbool.h>
#include <sys/types.h>

// How a child differs from this process. Start from {0}.
typedef struct {
  const int *streams;    // the descriptors of its standard input, output and error; NULL for ours
  bool own_group;        // so that it outlives a Ctrl-C
  bool ignores_warnings; // SIGTERM and SIGUSR1, which a batch system sends to a whole group
  // The limits, and `variables` with one of them, go with `streams` alone. They fork, so they are
  // not for a process with a GPU or MPI.
  size_t memory_limit;          // in bytes
  unsigned time_limit;          // in seconds, after which it gets SIGALRM
  const char *const *variables; // each NAME=VALUE, ended by NULL, for its environment
} TeguChildSettings;

// Returns the child's id, or -1 with the cause in errno.
pid_t tegu_spawn(const char *const *command, TeguChildSettings settings);

// A file in memory with these contents, open at its start; -1 on failure.
int tegu_memory_file(const char *bytes, size_t size);
// All of a file, followed by a zero that is not counted. The caller frees it.
TeguBytes tegu_read_descriptor(int descriptor);

// Runs a command on `input`, and returns whether it succeeded. The caller frees its standard
// output and `log`, a string of its standard error and of how it ended. Safe in threads.
bool tegu_run_filter(const char *const *command, const char *input, TeguBytes *output, char **log);
// From now on, each filter that this thread runs leads a process group of its own, and its id
// stands in `*child` while it runs. Another thread can then end it, with all that it has started.
void tegu_show_filters_in(_Atomic pid_t *child);

#endif
