// What a picture shows besides the grid's cells.
#ifndef TEGU_GRID_VIEW_LEGENDS_H
#define TEGU_GRID_VIEW_LEGENDS_H

#include "grid/io/io.h"

// These two use the canvas's present pen and coordinates.
void tegu_draw_box(bool with_ticks);
// Rows of x, y and maybe z, with an empty row between lines. False, after a complaint, if the file
// cannot be read.
bool tegu_draw_lines_from(const char *path);

// The next two are drawn within tegu_canvas_legend(). `letters` would fill the picture's width.
// Corners count clockwise from 0, the lower left.
void tegu_draw_caption(const char *text, int corner, double letters);

typedef struct {
  double corner[2]; // the lower left one
  double size;      // so many bars would fill the picture, side by side
  int levels;
  bool horizontal, border, mid;
  const char *label, *format;
  double letters, text_scale;
  float ink[3];
} TeguColourBar;

// An end of the range that is as large as `nodata` gets no number.
void tegu_draw_colour_bar(const TeguColourBar *bar, const TeguPalette *palette);

#endif
