// One thread that encodes and writes, in order, while the program computes.
#ifndef TEGU_GRID_IO_BACKGROUND_H
#define TEGU_GRID_IO_BACKGROUND_H

#include <stdio.h>

// `work` takes ownership of `data`, which holds about `bytes` of memory and ends up in `path`. The
// call waits while too much is pending. Whatever is pending at exit is finished.
void tegu_in_background(void (*work)(void *data), void *data, size_t bytes, const char *path);

// Waits until a file of that name, in any folder, is complete; with NULL, until all are.
void tegu_wait_for_output(const char *path);
// As in libc, after waiting for the file.
FILE *tegu_fopen(const char *path, const char *mode);
int tegu_fclose(FILE *stream);
int tegu_rename(const char *from, const char *to);

const char *tegu_without_folder(const char *path);

#endif
