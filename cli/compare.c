// tegu compare LOG REF [TOL_FILE | RTOL ATOL]: the comparison that the recipes and the tests make.
//
// Prints the first differences, and fails if there are any. Lines that start with "tegu:" are
// skipped. Without tolerances, lines must be equal. With them, numbers must be within
// ATOL + RTOL |expected|, words must be equal, and the amount of blank space is free.
#include "cli/commands.h"
#include "cli/system.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIFFERENCES_SHOWN = 10 };

typedef struct {
  const char *path;
  FILE *stream;
  char *buffer;
  size_t capacity;
  const char *line; // within `buffer`; NULL at the end
  long number;
} Reader;

typedef struct {
  bool given;
  double relative, absolute;
} Tolerances;

static bool open_reader(Reader *reader, const char *path) {
  *reader = (Reader){.path = path, .stream = fopen(path, "r")};
  return reader->stream || complain("cannot read %s: %s", path, strerror(errno));
}

static void close_reader(Reader *reader) {
  if (reader->stream)
    fclose(reader->stream);
  free(reader->buffer);
}

static const char *next_line(Reader *reader) {
  do {
    reader->number++;
    ssize_t length = getline(&reader->buffer, &reader->capacity, reader->stream);
    if (length < 0)
      return reader->line = NULL;
    char *text = reader->buffer;
    length -= text[length - 1] == '\n';
    length -= length > 0 && text[length - 1] == '\r';
    text[length] = '\0';
    // A zero byte would hide the rest of its line.
    for (char *zero = text; (zero = memchr(zero, 0, (size_t)(text + length - zero)));)
      *zero = '?';
    reader->line = text + (reader->number == 1 && string_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
  } while (string_starts_with(reader->line, "tegu:"));
  return reader->line;
}

static const char *skip_blanks(const char *text) {
  return text + strspn(text, " \t");
}

// Reads a finite number in digits, and moves past it: "nan" and "inf" are words.
static bool take_number(const char **text, double *value) {
  const char *digits = *text + (**text == '-' || **text == '+');
  if (!isdigit((unsigned char)digits[*digits == '.']))
    return false;
  char *end = NULL;
  *value = strtod(*text, &end);
  if (isfinite(*value))
    *text = end;
  return isfinite(*value);
}

// The length of a name, whose digits belong to it, or else of one character.
static size_t word_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_')
    length++;
  return length ? length : 1;
}

static bool lines_agree(const char *found, const char *expected, const Tolerances *tolerances) {
  if (!tolerances->given)
    return strcmp(found, expected) == 0;
  for (;;) {
    found = skip_blanks(found), expected = skip_blanks(expected);
    if (!*found || !*expected)
      return *found == *expected;
    double a = 0, b = 0;
    if (take_number(&expected, &b)) {
      if (!take_number(&found, &a) ||
          fabs(a - b) > tolerances->absolute + tolerances->relative * fabs(b))
        return false;
      continue;
    }
    size_t length = word_length(expected);
    if (length != word_length(found) || strncmp(found, expected, length) != 0)
      return false;
    found += length, expected += length;
  }
}

static bool parse_tolerances(const char *text, Tolerances *tolerances) {
  double *const values[] = {&tolerances->relative, &tolerances->absolute};
  for (int i = 0; i < 2; i++) {
    text = skip_blanks(text);
    if (!take_number(&text, values[i]) || *values[i] < 0)
      return false;
  }
  return tolerances->given = !*skip_blanks(text);
}

// From a file, in which `#` starts a comment, or from two arguments.
static bool read_tolerances(int count, char **words, Tolerances *tolerances) {
  if (count == 0)
    return true;
  TeguText text = {0};
  Reader file = {0};
  if (count == 2)
    tegu_text_add(&text, "%s %s", words[0], words[1]);
  else if (open_reader(&file, words[0]))
    while (next_line(&file))
      tegu_text_add(&text, "%.*s ", (int)strcspn(file.line, "#"), file.line);
  bool parsed = text.chars && parse_tolerances(text.chars, tolerances);
  if (!parsed)
    printf("%s: error: the tolerances must be two numbers, RTOL and ATOL, such as: 1e-4 1e-6\n",
           words[0]);
  close_reader(&file);
  free(text.chars);
  return parsed;
}

static void show(const Reader *reader) {
  printf("%s:%ld: %.300s\n", reader->path, reader->number,
         reader->line ? reader->line : "(the end)");
}

static bool files_agree(Reader *log, Reader *reference, const Tolerances *tolerances) {
  long differences = 0;
  for (bool more = true; more;) {
    const char *found = next_line(log), *expected = next_line(reference);
    more = found && expected;
    bool agree = more ? lines_agree(found, expected, tolerances) : found == expected;
    if (!agree && ++differences <= DIFFERENCES_SHOWN)
      show(log), show(reference);
  }
  if (ferror(log->stream) || ferror(reference->stream))
    return complain("cannot read %s or %s", log->path, reference->path);
  if (differences == 0)
    return true;
  printf("%s differs from %s", log->path, reference->path);
  if (differences > DIFFERENCES_SHOWN)
    printf(" in %ld lines", differences);
  if (tolerances->given)
    printf(", beyond RTOL %g and ATOL %g", tolerances->relative, tolerances->absolute);
  putchar('\n');
  return false;
}

int compare_command(int argc, char **argv) {
  if (argc < 3 || argc > 5) {
    complain("usage: tegu compare LOG REF [TOL_FILE | RTOL ATOL]");
    return EXIT_USAGE;
  }
  Tolerances tolerances = {0};
  if (!read_tolerances(argc - 3, argv + 3, &tolerances))
    return EXIT_USAGE;
  Reader log = {0}, reference = {0};
  bool agree = open_reader(&log, argv[1]) && open_reader(&reference, argv[2]) &&
               files_agree(&log, &reference, &tolerances);
  close_reader(&log);
  close_reader(&reference);
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
