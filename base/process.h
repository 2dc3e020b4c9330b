// Compilers that run as child processes.
#ifndef TEGU_BASE_PROCESS_H
#define TEGU_BASE_PROCESS_H

#include "base/bytes.h"

#include <stdbool.h>

// A file in memory with these contents, open at its start; -1 on failure.
int tegu_memory_file(const char *bytes, size_t size);
// All of a file, followed by a zero that is not counted. The caller frees it.
TeguBytes tegu_read_descriptor(int descriptor);

// Runs a command on `input`, and returns whether it succeeded. The caller frees its standard
// output and `log`, a string of its standard error and of how it ended. Safe in threads.
bool tegu_run_filter(const char *const *command, const char *input, TeguBytes *output, char **log);

#endif
