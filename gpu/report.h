// Tegu's own messages at run time: lines on stderr that start with "tegu:".
#ifndef TEGU_GPU_REPORT_H
#define TEGU_GPU_REPORT_H

#include <stddef.h>

#define TEGU_PRINTF(at, first) __attribute__((format(printf, at, first)))

void tegu_notice(const char *format, ...) TEGU_PRINTF(1, 2);
// Both end the program with status 1. The second starts with "file:line: error:", and shows the
// source line if the file can be read.
_Noreturn void tegu_fatal(const char *format, ...) TEGU_PRINTF(1, 2);
_Noreturn void tegu_fatal_at(const char *file, int line, const char *format, ...) TEGU_PRINTF(3, 4);
// Called after the message of a fatal error, in place of exit(): how one rank ends the others.
void tegu_on_fatal(void (*end)(void));

// As calloc and realloc, but fatal when memory runs out.
void *tegu_allocate(size_t count, size_t size);
void *tegu_reallocate(void *block, size_t count, size_t size);

#endif
