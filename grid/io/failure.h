// A failed output never stops a run. It is reported at once, and the program ends with status 1.
#ifndef TEGU_GRID_IO_FAILURE_H
#define TEGU_GRID_IO_FAILURE_H

#include <signal.h>
#include <stdio.h>

// `what` is the function that the user called. Repeats of one failure are only counted.
void tegu_output_failed(const char *what, const char *target, const char *cause);

// Between these two, a closed pipe or a file size limit is an error and not a deadly signal.
sigset_t tegu_hold_write_signals(void);
void tegu_release_write_signals(const sigset_t *previous);

// Reports what went wrong on a stream so far. `path` is NULL for one that the user opened.
void tegu_flush_output(FILE *stream, const char *what, const char *path);
void tegu_close_output(FILE *stream, const char *what, const char *path);
// NULL, after a report, if the file cannot be made.
FILE *tegu_create_output(const char *what, const char *path);

// Has `write` fill a new file at `path`, or without a path the user's stream.
void tegu_write_output(const char *what, const char *path, FILE *stream,
                       void (*write)(FILE *stream, const void *data), const void *data);

#endif
