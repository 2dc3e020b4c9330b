// Words and numbers in a text file, saved with any line ends and with or without a byte-order mark.
#ifndef TEGU_GRID_IO_SCANNER_H
#define TEGU_GRID_IO_SCANNER_H

#include "base/report.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
  const char *what, *name; // the function that reads, and its file
  FILE *stream;
  char word[128]; // the last one read; "" at the end of the file
  long line;      // of that word
} TeguScanner;

// Fatal if `stream` is NULL or holds UTF-16. `path` is only for messages, and may be NULL.
TeguScanner tegu_scanner(const char *what, FILE *stream, const char *path);
// Skips blanks and `#` comments, and leaves what follows the word unread. False at the end.
bool tegu_scan_word(TeguScanner *scanner);
// Skips blanks, and with `on_any_line` line ends, and tells whether a number may start there.
bool tegu_number_follows(TeguScanner *scanner, bool on_any_line);
// Whether the last word is a number. It may have a decimal comma.
bool tegu_scanned_number(const TeguScanner *scanner, double *number);
// The next word. Fatal unless it is a whole number in that range.
int tegu_scan_integer(TeguScanner *scanner, const char *meaning, int least, int most);
_Noreturn void tegu_scan_failed(const TeguScanner *scanner, const char *expected);

#endif
