// Tegu's own messages at run time: lines on stderr that start with "tegu:".
#ifndef TEGU_BASE_REPORT_H
#define TEGU_BASE_REPORT_H

#include <stdbool.h>
#include <stddef.h>

#define TEGU_PRINTF(at, first) __attribute__((format(printf, at, first)))

void tegu_notice(const char *format, ...) TEGU_PRINTF(1, 2);
// Both end the program with status 1. The second starts with "file:line: error:", and shows the
// source line if the file can be read.
_Noreturn void tegu_fatal(const char *format, ...) TEGU_PRINTF(1, 2);
_Noreturn void tegu_fatal_at(const char *file, int line, const char *format, ...) TEGU_PRINTF(3, 4);
// Called after a fatal error or exit() with a failure, before any clean-up and before streams are
// flushed: how one rank ends the others.
void tegu_on_failure(void (*end)(int status));
// Whether a fatal error is ending the program.
bool tegu_is_failing(void);

// A line of a source file as messages show it, after its number and with its newline. The text is
// empty if the line is, or if the file cannot be read.
enum { TEGU_MAX_QUOTED = 200 };
typedef struct {
  char text[TEGU_MAX_QUOTED + 20];
} TeguQuotation;
TeguQuotation tegu_quote_source(const char *file, int line);

// As atexit(), for clean-up that may use the device: a vendor's library is still whole when these
// handlers run, even if it was opened after they were added.
void tegu_at_exit(void (*handler)(void));
// Puts those handlers ahead of all that atexit() has been given so far.
void tegu_exit_handlers_first(void);

// What ends a message about a value that is not finite: in single precision a further sentence, and
// else nothing.
static inline const char *tegu_precision_advice(size_t real_size) {
  return real_size == sizeof(float) ? ". The run is in single precision: try -DDOUBLE_PRECISION"
                                    : "";
}

bool tegu_is_verbose(void); // TEGU_VERBOSE
double tegu_seconds(void);  // of a monotonic clock

// As calloc and realloc, but fatal when memory runs out.
void *tegu_allocate(size_t count, size_t size);
void *tegu_reallocate(void *block, size_t count, size_t size);

#endif
