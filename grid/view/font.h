// Text, as strokes of the canvas's pen. All letters are equally wide, and that is the unit here.
#ifndef TEGU_GRID_VIEW_FONT_H
#define TEGU_GRID_VIEW_FONT_H

#include "grid/handles.h"

#define TEGU_CAPITAL_HEIGHT 0.96
#define TEGU_LINE_HEIGHT (16. / 11.)

// `start` is the left end of the first baseline. `right` and `up` are a unit long. The text is
// UTF-8, and a character that the font lacks is a box.
void tegu_draw_text(const char *text, coord start, coord right, coord up);
// In letters, of the longest line.
int tegu_text_width(const char *text);

#endif
