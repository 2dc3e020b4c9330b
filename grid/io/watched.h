// The streams that a program writes with its own fprintf(), whose results nobody looks at. What
// went wrong on one is reported when it is closed, or else when the program ends.
#ifndef TEGU_GRID_IO_WATCHED_H
#define TEGU_GRID_IO_WATCHED_H

#include <stdio.h>

// Returns `stream`, which may be NULL. Copies `name`.
FILE *tegu_watch_stream(FILE *stream, const char *name);
void tegu_unwatch_stream(FILE *stream); // before it is closed
void tegu_unwatch_streams(void);

#endif
