// The picture that is being drawn, and the state that drawing calls change: two stacks of matrices,
// a colour and widths, as in the first versions of OpenGL.
#ifndef TEGU_GRID_VIEW_CANVAS_H
#define TEGU_GRID_VIEW_CANVAS_H

#include "grid/io/io.h"
#include "grid/view/camera.h"

// Starts an empty picture from the camera.
void tegu_canvas_clear(void);
// Before each object. It starts a picture if the last was saved, and moves back a little, so that
// of two flat objects in one plane the first is seen.
bview *tegu_canvas_next(void);
// `format` applies to a stream. Returns false, after a complaint, if the format is unknown.
bool tegu_canvas_save(const TeguTarget *target, const char *format);

// ---- Transformations ----------------------------------------------------------------------------

typedef enum { TEGU_PLACEMENT, TEGU_PROJECTION } TeguStack;

// The stack that the functions after this one work on.
void tegu_canvas_use(TeguStack stack);
void tegu_canvas_push(void);
void tegu_canvas_pop(void);
const TeguTransform *tegu_canvas_matrix(TeguStack stack);
void tegu_canvas_load(TeguTransform matrix);
void tegu_canvas_apply(TeguTransform matrix);

// Blocks. Each is ended by tegu_canvas_end_block().
void tegu_canvas_translate(double x, double y, double z);
void tegu_canvas_mirror(coord normal, double distance);
// Lines are lifted toward the eye, so that the surface that they lie on does not hide them.
void tegu_canvas_lines(const float colour[3], double pixels_wide);
// Coordinates run from -1 to 1 across the picture, in front of all else. A lower z is nearer.
void tegu_canvas_legend(const float colour[3], double pixels_wide);
void tegu_canvas_end_block(void);

// ---- Vertex by vertex ---------------------------------------------------------------------------

// With the numbers that OpenGL gives them.
typedef enum {
  TEGU_POINTS,
  TEGU_LINES,
  TEGU_LINE_LOOP,
  TEGU_LINE_STRIP,
  TEGU_TRIANGLES,
  TEGU_TRIANGLE_STRIP,
  TEGU_TRIANGLE_FAN,
  TEGU_QUADS,
  TEGU_QUAD_STRIP,
  TEGU_POLYGON
} TeguPrimitive;

void tegu_canvas_colour(float red, float green, float blue);
void tegu_canvas_normal(double x, double y, double z);
void tegu_canvas_line_width(double samples);
void tegu_canvas_point_radius(double samples);
void tegu_canvas_begin(TeguPrimitive primitive);
void tegu_canvas_vertex(double x, double y, double z);
// Through the camera's `map`, if it has one.
void tegu_canvas_mapped_vertex(double x, double y, double z);
void tegu_canvas_end(void);

#endif
