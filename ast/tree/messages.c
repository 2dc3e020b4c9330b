// Errors and warnings, with the line of source that they are about.
#include "ast/tree/ast.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_QUOTED = 200, MAX_MESSAGE_BYTES = 16384 };

static void quote_line(Text *out, Place place) {
  struct stat status;
  if (stat(place.file, &status) != 0 || !S_ISREG(status.st_mode))
    return;
  FILE *file = fopen(place.file, "r");
  if (!file)
    return;
  char line[MAX_QUOTED + 1] = "";
  size_t length = 0;
  int c = 0;
  for (int number = 1; number <= place.line && (c = getc_unlocked(file)) != EOF;)
    if (c == '\n')
      number++;
    else if (number == place.line && c != '\r' && length < MAX_QUOTED)
      line[length++] = (char)c;
  fclose(file);
  const char *shown = strncmp(line, "\xef\xbb\xbf", 3) == 0 ? line + 3 : line;
  if (*shown)
    text_add(out, "%5d | %s\n", place.line, shown);
}

AST_PRINTF(4, 0)
static void report(Unit *unit, Place place, const char *kind, const char *format, va_list values) {
  text_add(&unit->messages, "%s:%d: %s: ", place.file, place.line, kind);
  text_add_list(&unit->messages, format, values);
  text_put(&unit->messages, "\n", 1);
  if (unit->options->quote_source)
    quote_line(&unit->messages, place);
}

void unit_fail(Unit *unit, Place place, const char *format, ...) {
  va_list values;
  va_start(values, format);
  report(unit, place, "error", format, values);
  va_end(values);
  unit->errors++;
  longjmp(unit->failed, 1);
}

void unit_error(Unit *unit, Place place, const char *format, ...) {
  va_list values;
  va_start(values, format);
  report(unit, place, "error", format, values);
  va_end(values);
  unit->errors++;
  if (unit->messages.length > MAX_MESSAGE_BYTES)
    longjmp(unit->failed, 1);
}

void unit_warn(Unit *unit, Place place, const char *format, ...) {
  if (unit->messages.length > MAX_MESSAGE_BYTES)
    return;
  va_list values;
  va_start(values, format);
  report(unit, place, "warning", format, values);
  va_end(values);
}
