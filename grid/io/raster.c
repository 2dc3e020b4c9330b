// Fields from PGM pictures and from ESRI ASCII grids.
#include "grid/io/domain.h"
#include "grid/io/io.h"
#include "grid/io/leaves.h"
#include "grid/io/scanner.h"
#include "grid/io/together.h"
#include "grid/ranks.h"
#include "grid/staleness.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
  int count[2];
  double *values; // rows from the top; it grows as they are read, whatever the header claims
  size_t length, capacity;
  double corner[2], step;
  double first_node[2]; // where linear interpolation puts the lowest value
  double missing, outside;
  bool wraps[2], linear, fell_outside;
} Raster;

static void append(Raster *raster, double value) {
  if (raster->length == raster->capacity) {
    raster->capacity = 2 * raster->capacity + 1024;
    raster->values = tegu_reallocate(raster->values, raster->capacity, sizeof *raster->values);
  }
  raster->values[raster->length++] = value;
}

static bool is_complete(const Raster *raster) {
  return raster->length == (size_t)raster->count[0] * raster->count[1];
}

// Past its edge, a raster wraps around or repeats its last value.
static double value_at(const Raster *raster, int i, int j) {
  int at[2] = {i, j};
  for (int axis = 0; axis < 2; axis++) {
    const int count = raster->count[axis];
    if (at[axis] < 0 || at[axis] >= count)
      at[axis] = (at[axis] < 0) == raster->wraps[axis] ? count - 1 : 0;
  }
  return raster->values[(size_t)(raster->count[1] - 1 - at[1]) * raster->count[0] + at[0]];
}

typedef struct {
  scalar s;
  Raster *raster;
  double (*sample)(Raster *raster, double x, double y);
} Filling;

static void fill_leaf(const TeguLeaf *leaf, void *data) {
  const Filling *filling = data;
  tegu_set_real(tegu_mesh->address(filling->s, leaf->point), 0,
                filling->sample(filling->raster, leaf->centre[0], leaf->centre[1]));
}

// Releases the raster.
static void fill(scalar s, Raster *raster, double (*sample)(Raster *raster, double x, double y)) {
  tegu_each_leaf(fill_leaf, &(Filling){s, raster, sample});
  tegu_field_changed(s);
  free(raster->values);
}

static void require_variable(const char *what, scalar s) {
  tegu_require_field(what, s);
  if (tegu_is_constant(s))
    tegu_fatal("%s: cannot fill a constant field", what);
}

// ---- PGM ----------------------------------------------------------------------------------------

static double sample_picture(Raster *raster, double x, double y) {
  const double i = trunc((x - raster->corner[0]) / raster->step);
  const double j = trunc((y - raster->corner[1]) / raster->step);
  const bool inside = i >= 0 && i < raster->count[0] && j >= 0 && j < raster->count[1];
  return inside ? value_at(raster, (int)i, (int)j) : 0.;
}

// A grey above 255 takes two bytes, the high one first.
static int binary_grey(const TeguScanner *scanner, const Raster *raster, int white) {
  const int high = white > 255 ? getc(scanner->stream) : 0, low = getc(scanner->stream);
  if (low == EOF || high * 256 + low > white)
    tegu_fatal("input_pgm: pixel %zu of the %d by %d picture is %s", raster->length + 1,
               raster->count[0], raster->count[1], low == EOF ? "missing" : "above its white");
  return high * 256 + low;
}

void tegu_input_pgm(scalar s, FILE *stream, double x, double y, double width) {
  require_variable("input_pgm", s);
  if (!(width > 0))
    tegu_fatal("input_pgm: the width must be positive, not %g", width);
  TeguScanner scanner = tegu_scanner("input_pgm", stream, NULL);
  tegu_scan_word(&scanner);
  const bool binary = strcmp(scanner.word, "P5") == 0;
  if (!binary && strcmp(scanner.word, "P2") != 0)
    tegu_scan_failed(&scanner, "P2 or P5, which start a PGM picture");
  Raster raster = {.corner = {x, y}};
  raster.count[0] = tegu_scan_integer(&scanner, "the width", 1, INT_MAX);
  const bool crlf = ungetc(getc(stream), stream) == '\r';
  raster.count[1] = tegu_scan_integer(&scanner, "the height", 1, INT_MAX);
  const bool crlf_header = crlf || ungetc(getc(stream), stream) == '\r';
  const int white = tegu_scan_integer(&scanner, "the value of white", 1, 65535);
  // One blank comes before the bytes, or two if the header's lines end that way.
  if (binary && getc(stream) == '\r' && crlf_header && ungetc(getc(stream), stream) == '\n')
    getc(stream);
  while (!is_complete(&raster)) {
    const int grey = binary ? binary_grey(&scanner, &raster, white)
                            : tegu_scan_integer(&scanner, "a grey", 0, white);
    append(&raster, 1. - grey / (double)white);
  }
  raster.step = width / raster.count[0];
  fill(s, &raster, sample_picture);
}

// ---- ESRI ASCII grids ---------------------------------------------------------------------------

enum { COLUMNS, ROWS, X_CORNER, Y_CORNER, X_CENTRE, Y_CENTRE, STEP, MISSING, KEY_COUNT };

// The keys come in any order and case. The scanner is left on the first value.
static void read_keys(TeguScanner *scanner, double values[KEY_COUNT], bool given[KEY_COUNT]) {
  static const char *const keys[KEY_COUNT] = {"ncols",     "nrows",       "xllcorner",
                                              "yllcorner", "xllcenter",   "yllcenter",
                                              "cellsize",  "nodata_value"};
  double number;
  while (tegu_scan_word(scanner) && !tegu_scanned_number(scanner, &number)) {
    int key = 0;
    while (key < KEY_COUNT && strcasecmp(scanner->word, keys[key]) != 0)
      key++;
    if (key == KEY_COUNT || given[key])
      tegu_scan_failed(scanner, "a new key of an ESRI ASCII grid, such as ncols or cellsize");
    given[key] = true;
    if (key == COLUMNS || key == ROWS)
      values[key] = tegu_scan_integer(scanner, "a count", 1, INT_MAX - 2);
    else if (!tegu_scan_word(scanner) || !tegu_scanned_number(scanner, &values[key]) ||
             (key != MISSING && !isfinite(values[key])) || (key == STEP && values[key] <= 0))
      tegu_scan_failed(scanner, key == STEP ? "a positive size" : "a number");
  }
  for (int key = COLUMNS; key <= STEP; key++)
    if (!given[key] && key != X_CENTRE && key != Y_CENTRE &&
        !((key == X_CORNER || key == Y_CORNER) && given[key - X_CORNER + X_CENTRE]))
      tegu_scan_failed(scanner, keys[key]);
}

// Rows may be wrapped in any way, so a line that runs past the end of a row is no fault by itself.
typedef struct {
  long count, latest;  // lines that hold values, and the number of the last of them
  long first_crossing; // the first line that runs past the end of a row, or 0
} Lines;

static void note_line(Lines *lines, const TeguScanner *scanner, const Raster *raster) {
  const bool starts_row = raster->length % (size_t)raster->count[0] == 0;
  if (scanner->line == lines->latest && starts_row && lines->first_crossing == 0)
    lines->first_crossing = scanner->line;
  lines->count += scanner->line != lines->latest;
  lines->latest = scanner->line;
}

// A stream may go on with other data, so it is read further only if its rows give cause.
static void check_rows(TeguScanner *scanner, const Raster *raster, Lines lines, bool is_file) {
  const bool is_uneven = lines.first_crossing > 0 && lines.count == raster->count[1];
  const bool goes_on = (is_file || tegu_number_follows(scanner, lines.first_crossing > 0)) &&
                       tegu_scan_word(scanner);
  if (lines.first_crossing > 0 && (is_uneven || goes_on))
    tegu_fatal("input_grd: %s, line %ld: this row has more values than ncols, which is %d",
               scanner->name, lines.first_crossing, raster->count[0]);
  if (goes_on)
    tegu_scan_failed(scanner, "the end, after ncols times nrows values");
}

static Raster read_grd(TeguScanner *scanner, bool is_file) {
  double header[KEY_COUNT] = {0};
  bool given[KEY_COUNT] = {0};
  read_keys(scanner, header, given);
  Raster raster = {.step = header[STEP],
                   .missing =
                       given[MISSING] && isfinite(header[MISSING]) ? header[MISSING] : -9999.};
  for (int axis = 0; axis < 2; axis++) {
    const bool centred = given[X_CENTRE + axis];
    raster.count[axis] = (int)header[COLUMNS + axis];
    raster.first_node[axis] = header[(centred ? X_CENTRE : X_CORNER) + axis];
    raster.corner[axis] = raster.first_node[axis] - (centred ? raster.step / 2 : 0.);
  }
  for (Lines lines = {0};; tegu_scan_word(scanner)) {
    double value;
    if (!tegu_scanned_number(scanner, &value))
      tegu_scan_failed(scanner, "a value");
    note_line(&lines, scanner, &raster);
    append(&raster, isfinite(value) ? value : raster.missing);
    if (is_complete(&raster)) {
      check_rows(scanner, &raster, lines, is_file);
      return raster;
    }
  }
}

// Each value becomes the mean of the known ones among its eight neighbours.
static void smooth(Raster *raster) {
  double *smoothed = tegu_allocate(raster->length, sizeof *smoothed), *next = smoothed;
  for (int j = raster->count[1] - 1; j >= 0; j--)
    for (int i = 0; i < raster->count[0]; i++) {
      double sum = 0;
      int known = 0;
      for (int around = 0; around < 9; around++) {
        const double value = value_at(raster, i + around % 3 - 1, j + around / 3 - 1);
        if (around != 4 && value != raster->missing)
          sum += value, known++;
      }
      *next++ = known > 0 ? sum / known : raster->missing;
    }
  free(raster->values);
  raster->values = smoothed;
}

// As in Basilisk, a raster reaches two of its cells further on its low sides.
static bool find_cell(const Raster *raster, const double from[2], double x, double y, int cell[2],
                      double share[2]) {
  for (int axis = 0; axis < 2; axis++) {
    double along = ((axis ? y : x) - from[axis]) / raster->step;
    if (raster->wraps[axis])
      along -= raster->count[axis] * floor(along / raster->count[axis]);
    if (!(along > -2 && along < raster->count[axis] + raster->wraps[axis]))
      return false;
    cell[axis] = (int)fmin(along, raster->count[axis] - 1);
    share[axis] = along - cell[axis];
  }
  return true;
}

static double sample_grd(Raster *raster, double x, double y) {
  int cell[2], node[2];
  double share[2];
  if (!find_cell(raster, raster->corner, x, y, cell, share)) {
    raster->fell_outside = true;
    return raster->outside;
  }
  const double nearest = value_at(raster, cell[0], cell[1]);
  if (!raster->linear || !find_cell(raster, raster->first_node, x, y, node, share))
    return nearest;
  double sum = 0;
  for (int a = 0; a < 2; a++)
    for (int b = 0; b < 2; b++) {
      const double value = value_at(raster, node[0] + a, node[1] + b);
      if (value == raster->missing)
        return nearest;
      sum += value * (a ? share[0] : 1 - share[0]) * (b ? share[1] : 1 - share[1]);
    }
  return sum;
}

void tegu_input_grd(scalar s, FILE *stream, const char *path, const double *outside, bool linear,
                    const bool *wraps, int smoothings) {
  require_variable("input_grd", s);
  TeguScanner scanner = tegu_scanner("input_grd", path ? fopen(path, "re") : stream, path);
  Raster raster = read_grd(&scanner, path != NULL);
  if (path)
    fclose(scanner.stream);
  raster.outside = outside ? *outside : raster.missing;
  raster.wraps[0] = wraps[0], raster.wraps[1] = wraps[1], raster.linear = linear;
  for (int pass = 0; pass < smoothings; pass++)
    smooth(&raster);
  fill(s, &raster, sample_grd);
  if (tegu_largest_of_ranks(raster.fell_outside) && tegu_rank == 0)
    tegu_notice("input_grd: %s does not cover the domain; the rest is set to %g", scanner.name,
                raster.outside);
}
