// Pipes, commands and the standard streams of ranks.
#ifndef TEGU_GRID_STREAMS_H
#define TEGU_GRID_STREAMS_H

#include <stdio.h>

// Only rank 0 starts the command. A pipe that is still open at the end is closed and waited for.
FILE *tegu_open_pipe(const char *command, const char *mode);
int tegu_close_pipe(FILE *stream);
int tegu_run_command(const char *command); // system(), likewise
// Standard output (1) or error (2). Ranks other than 0 get nothing from the first function, and
// the files out-N and log-N from the second.
FILE *tegu_shared_stream(int descriptor);
FILE *tegu_own_stream(int descriptor);
FILE *tegu_open_for_rank(const char *name, const char *mode); // opens NAME-RANK

void tegu_close_pipes(void);

#endif
