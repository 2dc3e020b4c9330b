#include "grid/io/scanner.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int peek(FILE *stream) {
  return ungetc(getc(stream), stream);
}

TeguScanner tegu_scanner(const char *what, FILE *stream, const char *path) {
  if (!stream)
    tegu_fatal("%s: cannot read %s: %s", what, path ? path : "its stream",
               path ? strerror(errno) : "it is NULL, as after a failed fopen()");
  const TeguScanner scanner = {
      .what = what, .name = path ? path : "its stream", .stream = stream, .line = 1};
  if (peek(stream) == 0xff || peek(stream) == 0xfe)
    tegu_fatal("%s: cannot read %s: it is not ASCII or UTF-8 text", what, scanner.name);
  for (const char *mark = "\xef\xbb\xbf"; *mark && peek(stream) == (unsigned char)*mark; mark++)
    getc(stream);
  return scanner;
}

bool tegu_scan_word(TeguScanner *scanner) {
  FILE *stream = scanner->stream;
  int character;
  for (bool in_comment = false; (character = getc(stream)) != EOF;) {
    const bool ends_line = character == '\n' || (character == '\r' && peek(stream) != '\n');
    scanner->line += ends_line;
    in_comment = character == '#' || (in_comment && !ends_line);
    if (!in_comment && !isspace(character))
      break;
  }
  size_t length = 0;
  for (; character != EOF && character != '#' && !isspace(character); character = getc(stream))
    if (length + 1 < sizeof scanner->word)
      scanner->word[length++] = isprint(character) ? (char)character : '?';
  scanner->word[length] = '\0';
  ungetc(character, stream);
  if (ferror(stream))
    tegu_fatal("%s: cannot read %s: %s", scanner->what, scanner->name, strerror(errno));
  return length > 0;
}

bool tegu_number_follows(TeguScanner *scanner, bool on_any_line) {
  int next = peek(scanner->stream);
  while (on_any_line ? isspace(next) : isblank(next)) {
    const int blank = getc(scanner->stream);
    next = peek(scanner->stream);
    scanner->line += blank == '\n' || (blank == '\r' && next != '\n');
  }
  return isdigit(next) || next == '-' || next == '+' || next == '.';
}

bool tegu_scanned_number(const TeguScanner *scanner, double *number) {
  char word[sizeof scanner->word], *end;
  memcpy(word, scanner->word, sizeof word);
  char *comma = strchr(word, ',');
  if (comma)
    *comma = '.';
  *number = strtod(word, &end);
  return end != word && *end == '\0' && end != word + sizeof word - 1;
}

int tegu_scan_integer(TeguScanner *scanner, const char *meaning, int least, int most) {
  double number;
  if (!tegu_scan_word(scanner) || !tegu_scanned_number(scanner, &number) ||
      number != floor(number) || number < least || number > most) {
    char expected[128];
    snprintf(expected, sizeof expected, "%s, from %d to %d", meaning, least, most);
    tegu_scan_failed(scanner, expected);
  }
  return (int)number;
}

void tegu_scan_failed(const TeguScanner *scanner, const char *expected) {
  const char *quote = scanner->word[0] ? "'" : "";
  tegu_fatal("%s: %s, line %ld: expected %s, but found %s%s%s", scanner->what, scanner->name,
             scanner->line, expected, quote, scanner->word[0] ? scanner->word : "the end", quote);
}
