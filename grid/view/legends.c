// Everything here stands where Basilisk puts it, since users leave room for it by eye.
#include "grid/view/legends.h"

#include "grid/io/domain.h"
#include "grid/view/canvas.h"
#include "grid/view/complaints.h"
#include "grid/view/font.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// ---- The box ------------------------------------------------------------------------------------

static void draw_edges(const double low[3], const double span[3]) {
  const int dimensions = tegu_program.dimensions;
  tegu_canvas_begin(TEGU_LINES);
  for (int corner = 0; corner < 1 << dimensions; corner++)
    for (int axis = 0; axis < dimensions; axis++)
      for (int far = 0; far < 2 && !(corner >> axis & 1); far++) {
        const int end = corner | far << axis;
        tegu_canvas_mapped_vertex(low[0] + (end & 1) * span[0], low[1] + (end >> 1 & 1) * span[1],
                                  low[2] + (end >> 2) * span[2]);
      }
  tegu_canvas_end();
}

// Text beside an axis, `along` it from the origin and `gap` letters away. The numbers of x read
// downwards; all else reads along x, and lies in the plane of x and its own axis.
static void label_axis(const char *text, const double low[3], int axis, double along, double gap,
                       double letter, bool turned) {
  const double middle = letter * TEGU_LINE_HEIGHT / 4;
  const double before = letter * (gap + tegu_text_width(text));
  const coord rightward = {letter, 0, 0}, upward = {0, letter, 0};
  if (axis == 0 && turned)
    tegu_draw_text(text, (coord){low[0] + along - middle, low[1] - letter * gap, low[2]},
                   (coord){0, -letter, 0}, rightward);
  else if (axis == 0)
    tegu_draw_text(text, (coord){low[0] + along - middle, low[1] - before, low[2]}, rightward,
                   upward);
  else if (axis == 1)
    tegu_draw_text(text, (coord){low[0] - before, low[1] + along - middle, low[2]}, rightward,
                   upward);
  else
    tegu_draw_text(text, (coord){low[0] - before, low[1], low[2] + along + middle}, rightward,
                   (coord){0, 0, -letter});
}

static void draw_axis(const double low[3], int axis, double span, double letter) {
  enum { INTERVALS = 8 };
  for (int tick = 0; tick <= INTERVALS; tick++) {
    char number[32];
    const double along = span * tick / INTERVALS;
    const int length = snprintf(number, sizeof number, "%g", low[axis] + along);
    label_axis(number, low, axis, along, 1. / 3, letter, true);
    if (2 * tick == INTERVALS)
      label_axis((char[]){(char)('X' + axis), 0}, low, axis, along, length / 2. + 1, 2 * letter,
                 false);
  }
}

void tegu_draw_box(bool with_ticks) {
  double low[3] = {0}, span[3] = {0}, shortest = HUGE_VAL;
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    low[axis] = *tegu_program.origin[axis];
    span[axis] = *tegu_program.size * tegu_program.roots[axis] / tegu_program.roots[0];
    shortest = fmin(shortest, span[axis]);
  }
  draw_edges(low, span);
  for (int axis = 0; with_ticks && axis < tegu_program.dimensions; axis++)
    draw_axis(low, axis, span[axis], shortest / 60);
}

// ---- Lines from a file --------------------------------------------------------------------------

static int read_numbers(const char *row, double numbers[3]) {
  for (int count = 0; count < 3; count++) {
    char *end;
    numbers[count] = strtod(row, &end);
    if (end == row)
      return count;
    row = end + strspn(end, " \t,;");
  }
  return 3;
}

bool tegu_draw_lines_from(const char *path) {
  FILE *file = path ? fopen(path, "re") : NULL;
  if (!file)
    return tegu_view_complain("cannot read %s: %s", path ? path : "a file without a name",
                              strerror(path ? errno : ENOENT));
  char *row = NULL;
  size_t room = 0;
  tegu_canvas_begin(TEGU_LINE_STRIP);
  while (getline(&row, &room, file) >= 0) {
    const char *text = row + (strncmp(row, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    double at[3] = {0};
    if (read_numbers(text, at) >= 2)
      tegu_canvas_mapped_vertex(at[0], at[1], tegu_program.dimensions == 3 ? at[2] : 0);
    else if (text[strspn(text, " \t")] != '#')
      tegu_canvas_begin(TEGU_LINE_STRIP);
  }
  tegu_canvas_end();
  const int error = ferror(file) ? errno : 0;
  free(row);
  fclose(file);
  return error == 0 || tegu_view_complain("cannot read %s: %s", path, strerror(error));
}

// ---- Captions and colour bars -------------------------------------------------------------------

// A letter's unit along x and along y, where the picture is 2 by 2.
static coord letter_size(double letters) {
  const bview *camera = tegu_camera();
  return (coord){2 / letters, 2 / letters * camera->width / camera->height, 0};
}

static void write_at(const char *text, double x, double y, coord letter) {
  tegu_draw_text(text, (coord){x, y, -0.2}, (coord){letter.x, 0, 0}, (coord){0, letter.y, 0});
}

void tegu_draw_caption(const char *text, int corner, double letters) {
  const coord letter = letter_size(letters);
  const bool at_left = corner == 0 || corner == 1, at_top = corner == 1 || corner == 2;
  int more_lines = 0;
  for (const char *end = text; end && (end = strchr(end, '\n')) && *++end;)
    more_lines++;
  write_at(text, at_left ? -1 : 1 - tegu_text_width(text) * letter.x,
           at_top ? 1 - TEGU_LINE_HEIGHT * letter.y
                  : -1 + (0.5 + more_lines * TEGU_LINE_HEIGHT) * letter.y,
           letter);
}

// Whether printf may be given this format and one double.
static bool formats_one_number(const char *format) {
  int numbers = 0;
  while ((format = strchr(format, '%'))) {
    if (*++format != '%') {
      format += strspn(format, "-+ #.0123456789");
      format += *format == 'l';
      if (!*format || !strchr("aAeEfFgG", *format))
        return false;
      numbers++;
    }
    format++;
  }
  return numbers <= 1;
}

static void draw_rectangle(TeguPrimitive primitive, const TeguColourBar *bar, double from,
                           double to, double z) {
  tegu_canvas_begin(primitive);
  for (int corner = 0; corner < 4; corner++) {
    const double along = corner < 2 ? from : to;
    const double across = corner == 1 || corner == 2 ? 2 / bar->size : 0;
    tegu_canvas_vertex(bar->corner[0] + (bar->horizontal ? along : across),
                       bar->corner[1] + (bar->horizontal ? across : along), z);
  }
  tegu_canvas_end();
}

static void write_on_bar(const TeguColourBar *bar, const TeguPalette *palette) {
  const double thickness = 2 / bar->size, length = 4 * thickness;
  const double x = bar->corner[0], y = bar->corner[1];
  const coord plain = letter_size(bar->letters),
              letter = letter_size(bar->letters / bar->text_scale);
  const char *format = bar->format && bar->format[0] ? bar->format : "%g";
  if (!formats_one_number(format)) {
    tegu_view_complain("the format \"%s\" is not for one real number, as \"%%.2f\" is", format);
    format = "%g";
  }
  const bool ends_known[2] = {fabs(palette->low) < TEGU_NODATA, fabs(palette->high) < TEGU_NODATA};
  for (int half = 0; half <= 2; half++) {
    if (half == 1 ? !bar->mid || !ends_known[0] || !ends_known[1] : !ends_known[half / 2])
      continue;
    char number[96];
    snprintf(number, sizeof number, format,
             palette->low * (1 - half / 2.) + palette->high * (half / 2.));
    if (bar->horizontal)
      write_at(number, x + half * length / 2 - tegu_text_width(number) * letter.x / 2,
               y - TEGU_LINE_HEIGHT * letter.y, letter);
    else
      write_at(number, x + thickness + letter.x / 4,
               y + half * length / 2 - TEGU_CAPITAL_HEIGHT * plain.y / 2, letter);
  }
  if (bar->horizontal)
    write_at(bar->label, x + (length - tegu_text_width(bar->label) * letter.x) / 2,
             y + thickness + letter.y / 2, letter);
  else
    write_at(bar->label, x, y + length + letter.y, letter);
}

void tegu_draw_colour_bar(const TeguColourBar *bar, const TeguPalette *palette) {
  const int levels = bar->levels < 1 ? 1 : bar->levels < 4096 ? bar->levels : 4096;
  const double length = 8 / bar->size;
  for (int level = 0; level < levels; level++) {
    const int rgb = tegu_colour(palette->map[0], level, 0, levels - 1);
    tegu_canvas_colour((rgb >> 16) / 255.F, (rgb >> 8 & 255) / 255.F, (rgb & 255) / 255.F);
    draw_rectangle(TEGU_QUADS, bar, length * level / levels, length * (level + 1) / levels, 0);
  }
  tegu_canvas_colour(bar->ink[0], bar->ink[1], bar->ink[2]);
  if (bar->border)
    draw_rectangle(TEGU_LINE_LOOP, bar, 0, length, 0.1);
  write_on_bar(bar, palette);
}
