// input_xy has this file to itself, so that a program's own definition can replace it.
#include "grid/io/domain.h"
#include "grid/io/io.h"
#include "grid/io/scanner.h"

#include <math.h>

// A line that starts with two numbers is a point, and any other line ends a curve.
coord *tegu_input_xy(FILE *stream) {
  TeguScanner scanner = tegu_scanner("input_xy", stream, NULL);
  scanner.comma_splits = true;
  size_t count = 0, capacity = 1;
  coord *ends = tegu_allocate(capacity, sizeof *ends), last = {0};
  long last_line = -1;
  for (bool more = tegu_scan_word(&scanner); more;) {
    const long line = scanner.line;
    coord point = {0};
    if (tegu_scanned_number(&scanner, &point.x)) {
      if (!tegu_scan_word(&scanner) || scanner.line != line ||
          !tegu_scanned_number(&scanner, &point.y) || !isfinite(point.x) || !isfinite(point.y)) {
        scanner.line = line;
        tegu_scan_failed(&scanner, "two finite numbers on the line");
      }
      if (count + 3 > capacity)
        ends = tegu_reallocate(ends, capacity = 2 * capacity + 2, sizeof *ends);
      if (last_line == line - 1)
        ends[count++] = last, ends[count++] = point;
      last = point, last_line = line;
    }
    while (more && scanner.line == line)
      more = tegu_scan_word(&scanner);
  }
  ends[count] = (coord){TEGU_NODATA, 0., 0.};
  return ends;
}
