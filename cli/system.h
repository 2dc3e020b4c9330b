// What the compiler driver needs from the system: its own folder, files and child processes.
#ifndef TEGU_CLI_SYSTEM_H
#define TEGU_CLI_SYSTEM_H

#include "base/string_list.h"
#include "base/text.h"

#include <sys/types.h>

// Prints "tegu: error: ..." and returns false.
bool complain(const char *format, ...) TEGU_PRINTF(1, 2);

// lib/tegu, found from this executable so that the installed tree can move. The caller frees it.
char *find_home(void);

// A private folder, removed at exit, even after an interrupt. NULL, reported, if it cannot be made.
const char *scratch_folder(void);

// With all that it holds. Links are not followed.
void remove_folder(const char *path);

bool write_file(const char *path, const char *text, size_t length);

// Adds a file name with the escapes that a Makefile needs.
void add_make_word(TeguText *text, const char *word, size_t length);

// Splits as a shell would, with quotes and variables, but runs no command.
bool split_words(const char *text, StringList *words);

// Passes an interrupt on to the child. False after one, or if the child is lost.
bool wait_for_child(pid_t child, int *status);

// Whether the command succeeded.
bool run_command(const StringList *command);

typedef enum { CAPTURE_DONE, CAPTURE_FAILED, CAPTURE_TOO_LARGE } CaptureStatus;

// Keeps the command's output, and stops it past `limit` bytes, or past this much memory.
enum { CAPTURE_MEMORY = 160 << 20 };
CaptureStatus capture_command(const StringList *command, size_t limit, TeguText *output);
// The same, and its standard error is dropped.
CaptureStatus capture_quietly(const StringList *command, size_t limit, TeguText *output);

#endif
