#include "gpu/device/diagnosis.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_digits_back(const char *start, const char *end) {
  while (end > start && isdigit((unsigned char)end[-1]))
    end--;
  return end;
}

// place = file "(" line ")" | file ":" line [":" column]
static void parse_place(const char *start, const char *end, TeguDiagnosis *diagnosis) {
  bool bracketed = end > start && end[-1] == ')';
  const char *number = skip_digits_back(start, end - bracketed);
  if (number == end - bracketed || number == start)
    return;
  const char *earlier = skip_digits_back(start, number - 1);
  if (!bracketed && earlier < number - 1 && earlier > start && earlier[-1] == ':')
    number = earlier;
  snprintf(diagnosis->file, sizeof diagnosis->file, "%.*s", (int)(number - 1 - start), start);
  diagnosis->line = (int)strtol(number, NULL, 10);
}

// Moves past the next directive `#line N "file"` and reads it; NULL when there is none.
static const char *next_directive(const char *source, TeguDiagnosis *place) {
  for (const char *at = source; (at = strstr(at, "#line ")); at++) {
    char *rest = NULL;
    place->line = (int)strtol(at + strlen("#line "), &rest, 10);
    if (strncmp(rest, " \"", 2) != 0)
      continue;
    size_t length = 0;
    for (rest += 2; *rest && *rest != '"' && length + 1 < sizeof place->file; rest++)
      place->file[length++] = *rest;
    place->file[length] = '\0';
    return rest;
  }
  return NULL;
}

static void keep_to_user_files(const char *source, TeguDiagnosis *diagnosis) {
  TeguDiagnosis first = {0}, place = {0};
  while ((source = next_directive(source, &place))) {
    if (strcmp(place.file, diagnosis->file) == 0)
      return;
    if (first.line == 0)
      first = place;
  }
  memcpy(diagnosis->file, first.file, sizeof first.file);
  diagnosis->line = first.line;
}

// A kernel's `#line` has %XX for a quote, and for other signs that a compiler could misread.
static void decode_file_name(char *name) {
  const char *from = name;
  for (; *from; name++)
    if (from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
      *name = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
      from += 3;
    } else {
      *name = *from++;
    }
  *name = '\0';
}

static const char *find_error(const char *log) {
  static const char *const spellings[] = {"error: ", "error #", "error   : ", "ERROR: "};
  const char *first = NULL;
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
    const char *found = strstr(log, spellings[i]);
    if (found && (!first || found < first))
      first = found;
  }
  return first;
}

TeguDiagnosis tegu_diagnose(const char *log, const char *source) {
  TeguDiagnosis diagnosis = {0};
  const char *error = find_error(log), *message = log + strspn(log, " \n");
  if (error) {
    const char *start = error, *end = error;
    while (start > log && start[-1] != '\n')
      start--;
    while (end > start && *end != ':')
      end--;
    parse_place(start, end, &diagnosis);
    message = error + strcspn(error, ":\n");
    message += strspn(message, ": ");
  }
  if (diagnosis.line > 0)
    keep_to_user_files(source, &diagnosis);
  decode_file_name(diagnosis.file);
  snprintf(diagnosis.message, sizeof diagnosis.message, "%.*s", (int)strcspn(message, "\r\n"),
           *message ? message : "");
  if (!*diagnosis.message)
    snprintf(diagnosis.message, sizeof diagnosis.message, "it gave no reason");
  return diagnosis;
}

// The metadata is MessagePack: a short string is 0xA0 plus its length and then its bytes, and an
// unsigned number is itself below 128, else 0xCC, 0xCD or 0xCE and 1, 2 or 4 big-endian bytes.
static bool read_figure(TeguBytes code, const char *key, int *figure) {
  char pattern[40];
  size_t length = (size_t)snprintf(pattern, sizeof pattern, "%c%s", 0xA0 + (int)strlen(key), key);
  const char *found = memmem(code.bytes, code.size, pattern, length);
  if (!found || found + length == code.bytes + code.size)
    return false;
  const unsigned char *value = (const unsigned char *)found + length;
  size_t after = (size_t)(code.bytes + code.size - found) - length - 1;
  size_t width = *value >= 0xCC && *value <= 0xCE ? (size_t)1 << (*value - 0xCC) : 0;
  if (width > after || (width == 0 && *value >= 128))
    return false;
  uint32_t number = width ? 0 : *value;
  for (size_t i = 1; i <= width; i++)
    number = number << 8 | value[i];
  *figure = (int)(number & INT32_MAX);
  return true;
}

bool tegu_read_register_use(TeguBytes code, TeguRegisterUse *use) {
  return read_figure(code, ".vgpr_count", &use->vector_registers) &&
         read_figure(code, ".vgpr_spill_count", &use->spilled_vector_registers) &&
         read_figure(code, ".sgpr_spill_count", &use->spilled_scalar_registers) &&
         read_figure(code, ".private_segment_fixed_size", &use->scratch_bytes);
}
