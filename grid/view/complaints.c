#include "grid/view/complaints.h"

#include "grid/ranks.h"

#include <fenv.h>
#include <stdarg.h>
#include <stdio.h>

enum { MOST_MESSAGES = 32, MESSAGE_SIZE = 512 };

static char call[MESSAGE_SIZE] = "view.h";

void tegu_view_call(const char *name, const char *file, int line) {
  if (file)
    snprintf(call, sizeof call, "%s:%d: %s", file, line, name);
  else
    snprintf(call, sizeof call, "%s", name);
}

bool tegu_view_complain(const char *format, ...) {
  static char told[MOST_MESSAGES + 1][2 * MESSAGE_SIZE + 2];
  static int count;
  char cause[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  snprintf(told[count], sizeof *told, "%s: %s", call, cause);
  int same = 0;
  while (strcmp(told[same], told[count]) != 0)
    same++;
  if (same == count && count < MOST_MESSAGES && tegu_rank == 0)
    tegu_notice("%s", told[count++]);
  return false;
}

static fenv_t before_holding;
static int holds;

void tegu_view_hold_traps(void) {
  if (holds++ == 0)
    feholdexcept(&before_holding);
}

void tegu_view_release_traps(void) {
  if (--holds == 0)
    fesetenv(&before_holding);
}
