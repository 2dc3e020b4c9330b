// input_xy has this file to itself, so that a program's own definition can replace it.
#include "grid/io/domain.h"
#include "grid/io/io.h"
#include "grid/io/scanner.h"

#include <math.h>
#include <string.h>

static bool next_number(const char **text, const char *separators, double *number) {
  TeguScanner part;
  *text += strspn(*text, separators);
  const int length = (int)strcspn(*text, separators);
  snprintf(part.word, sizeof part.word, "%.*s", length, *text);
  *text += length;
  return tegu_scanned_number(&part, number) && isless(fabs(*number), TEGU_NODATA);
}

static bool read_pair(const char *text, const char *separators, coord *point) {
  return next_number(&text, separators, &point->x) && next_number(&text, separators, &point->y);
}

// A comma separates columns only outside quotes, on a line that has no semicolon and cannot be read
// with decimal commas.
static bool read_point(TeguScanner line, coord *point) {
  if (read_pair(line.word, " ;\"", point))
    return true;
  bool is_quoted = false;
  for (char *c = line.word; *c; c++) {
    is_quoted ^= *c == '"';
    if (*c == ',' && !is_quoted)
      *c = ' ';
  }
  return !strchr(line.word, ';') && read_pair(line.word, " \"", point);
}

// "NACA 0012" is a title, and "n/a 0.25" a point that has lost its x.
static void notice_title(const TeguScanner *line) {
  const char *rest = line->word + strcspn(line->word, " ;,");
  double number;
  if (next_number(&rest, " ;,\"", &number))
    tegu_notice("input_xy: line %ld is taken for a title: %s", line->line, line->word);
}

// Moves `scanner` to the next line that has words, and returns the one it was on as a single word.
static TeguScanner take_line(TeguScanner *scanner) {
  TeguScanner line = *scanner;
  size_t length = strlen(line.word);
  while (tegu_scan_word(scanner) && scanner->line == line.line)
    if (length < sizeof line.word)
      length +=
          (size_t)snprintf(line.word + length, sizeof line.word - length, " %s", scanner->word);
  return line;
}

// A blank line or a comment ends a curve. Other text may only come before a curve, as its title.
coord *tegu_input_xy(FILE *stream) {
  TeguScanner scanner = tegu_scanner("input_xy", stream, NULL);
  size_t count = 0, capacity = 0;
  coord *ends = NULL, last = {0};
  long last_line = -1;
  for (tegu_scan_word(&scanner); scanner.word[0];) {
    const TeguScanner line = take_line(&scanner);
    const bool continues = line.line == last_line + 1;
    coord point = {0};
    if (!read_point(line, &point)) {
      if (continues || strchr("+-.0123456789", line.word[0]))
        tegu_scan_failed(&line, "two finite numbers");
      notice_title(&line);
      continue;
    }
    if (!continues && (!scanner.word[0] || scanner.line != line.line + 1))
      tegu_notice("input_xy: the point on line %ld stands alone, and is left out", line.line);
    if (count + 3 > capacity)
      ends = tegu_reallocate(ends, capacity = 2 * capacity + 3, sizeof *ends);
    if (continues)
      ends[count++] = last, ends[count++] = point;
    last = point, last_line = line.line;
  }
  if (count == 0)
    tegu_scan_failed(&scanner, "a curve: at least two lines of x and y in a row");
  ends[count] = (coord){TEGU_NODATA, 0., 0.};
  return ends;
}
