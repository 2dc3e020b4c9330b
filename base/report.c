#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

enum { MAX_EXIT_HANDLERS = 32 };

static void (*end_program)(int status);
static _Atomic int failures;
static void (*exit_handlers[MAX_EXIT_HANDLERS])(void);
static int exit_handler_count;

static void run_exit_handlers(int status, void *unused) {
  (void)unused;
  if (status != 0 && end_program)
    end_program(status);
  while (exit_handler_count > 0)
    exit_handlers[--exit_handler_count]();
}

void tegu_exit_handlers_first(void) {
  on_exit(run_exit_handlers, NULL);
}

void tegu_at_exit(void (*handler)(void)) {
  if (exit_handler_count == MAX_EXIT_HANDLERS)
    tegu_fatal("too many handlers to run at exit");
  exit_handlers[exit_handler_count++] = handler;
  tegu_exit_handlers_first();
}

bool tegu_is_failing(void) {
  return failures > 0;
}

bool tegu_is_verbose(void) {
  const char *setting = getenv("TEGU_VERBOSE");
  return setting && *setting && strcmp(setting, "0") != 0;
}

double tegu_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void tegu_on_failure(void (*end)(int status)) {
  end_program = end;
}

// One write for each message, so that those of several ranks do not mix.
TEGU_PRINTF(2, 0) static void print_message(const char *prefix, const char *format, va_list list) {
  char message[4096];
  vsnprintf(message, sizeof message, format, list);
  fprintf(stderr, "%s%s\n", prefix, message);
}

TeguQuotation tegu_quote_source(const char *file, int line) {
  TeguQuotation quotation = {""};
  struct stat status; // a pipe would block
  FILE *source = stat(file, &status) == 0 && S_ISREG(status.st_mode) ? fopen(file, "re") : NULL;
  if (!source)
    return quotation;
  char text[TEGU_MAX_QUOTED + 1] = "";
  size_t length = 0;
  for (int at = 1, c = 0; at <= line && (c = getc_unlocked(source)) != EOF;)
    if (c == '\n')
      at++;
    else if (at == line && c != '\r' && length < TEGU_MAX_QUOTED)
      text[length++] = (char)c;
  fclose(source);
  const char *shown = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
  if (*shown)
    snprintf(quotation.text, sizeof quotation.text, "%5d | %s\n", line, shown);
  return quotation;
}

static _Noreturn void end_after_error(void) {
  const bool is_first = failures++ == 0;
  if (is_first && end_program)
    end_program(1);
  fflush(NULL);
  if (!is_first) // a handler that runs at exit has failed too
    _Exit(1);
  exit(1);
}

void tegu_notice(const char *format, ...) {
  va_list list;
  va_start(list, format);
  print_message("tegu: ", format, list);
  va_end(list);
}

void tegu_fatal(const char *format, ...) {
  va_list list;
  va_start(list, format);
  print_message("tegu: error: ", format, list);
  va_end(list);
  end_after_error();
}

void tegu_fatal_at(const char *file, int line, const char *format, ...) {
  char prefix[4096];
  snprintf(prefix, sizeof prefix, "%s:%d: error: ", file, line);
  va_list list;
  va_start(list, format);
  print_message(prefix, format, list);
  va_end(list);
  fputs(tegu_quote_source(file, line).text, stderr);
  end_after_error();
}

static _Noreturn void fail_to_allocate(size_t count, size_t size) {
  tegu_fatal("out of host memory: %.1f MiB wanted", (double)count * (double)size / (1 << 20));
}

void *tegu_allocate(size_t count, size_t size) {
  void *block = calloc(count ? count : 1, size ? size : 1);
  if (!block)
    fail_to_allocate(count, size);
  return block;
}

void *tegu_reallocate(void *block, size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes))
    fail_to_allocate(count, size);
  void *moved = realloc(block, bytes ? bytes : 1);
  if (!moved)
    fail_to_allocate(count, size);
  return moved;
}
