// Errors and warnings, with the line of source that they are about.
#include "ast/tree/ast.h"

enum { MAX_MESSAGE_BYTES = 16384 };

AST_PRINTF(4, 0)
static void report(Unit *unit, Place place, const char *kind, const char *format, va_list values) {
  text_add(&unit->messages, "%s:%d: %s: ", place.file, place.line, kind);
  tegu_text_add_list(&unit->messages, format, values);
  text_put(&unit->messages, "\n", 1);
  if (unit->options->quote_source)
    text_add(&unit->messages, "%s", tegu_quote_source(place.file, place.line).text);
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
