// A program's own drawing functions, and text.
// on: cpu
#include "picture.h"

static void square_as (GLenum kind, const int * order, int count)
{
  draw();
  glColor3f (1, 0, 0);
  glBegin (kind);
  for (int k = 0; k < count; k++)
    glVertex2d (0.4*(order[k] & 1), 0.4*(order[k] >> 1));
  glEnd();
  look();
  expect_near ("a square", covered_area(), 0.16, 0.002);
}

static void shapes (void)
{
  int around[] = {0, 1, 3, 2}, zigzag[] = {0, 1, 2, 3}, halves[] = {0, 1, 2, 1, 2, 3};
  square_as (GL_QUADS, around, 4);
  square_as (GL_POLYGON, around, 4);
  square_as (GL_TRIANGLE_FAN, around, 4);
  square_as (GL_TRIANGLE_STRIP, zigzag, 4);
  square_as (GL_QUAD_STRIP, zigzag, 4);
  square_as (GL_TRIANGLES, halves, 6);

  bview * view = draw();
  glPointSize (10*view->samples);
  glBegin (GL_POINTS);
  glvertex2d (view, 0.2, -0.3);
  glvertex2d (view, NAN, 1e300);
  glEnd();
  look();
  expect_near ("a point", covered_area()*sq (magnified()), 100.*pi, 2.);

  draw();
  glBegin (GL_TRIANGLES);
  glColor3f (1, 0, 0), glVertex3d (-0.5, -0.25, 0.);
  glColor3f (0, 1, 0), glVertex3d (0.5, -0.25, 0.);
  glColor3f (0, 0, 1), glVertex3d (0., 0.5, 0.);
  glEnd();
  look();
  expect_grey ("colours blend", 0., 0., 1./3.);

  draw();
  glColor3f (1, 1, 1);
  glBegin (GL_QUADS);
  glVertex3d (-9., -0.2, 9.), glVertex3d (9., -0.2, 9.), glVertex3d (9., -0.2, 0.), glVertex3d (-9., -0.2, 0.);
  glEnd();
  look();
  expect_grey ("a floor that passes under the eye", 0., -0.6, 1.);
  expect_colour ("and above it", 0., -0.18, 0., 0., 1.);
}

static void cells_in_view (void)
{
  view (width = 200, height = 200, fov = 4, tx = -0.5, ty = -0.5);
  bview * view = draw();
  float red[3] = {1, 0, 0};
  draw_lines (view, red, 3)
    foreach_visible (view) {
      glBegin (GL_LINES);
      glvertex2d (view, x, y - Delta/2.), glvertex2d (view, x, y + Delta/2.);
      glEnd();
      view->ni++;
    }
  expect_near ("cells within their width of the view", view->ni, sq (6), 0.);
  look();
  expect_colour ("a line through them", 1./32., 0., 1., 0., 0.);
  bool is_new = false;
  scalar height = compile_expression ("2*x", &is_new);
  assert (is_new && fabs (statsf (height).sum - 1.) < 1e-6);
  delete ({height});
}

// The box around all ink, in pixels from the top left.
static void expect_ink (const char * what, int left, int top, int right, int bottom)
{
  int low[2] = {INT_MAX, INT_MAX}, high[2] = {-1, -1};
  for (int k = 0; k < picture.width*picture.height; k++)
    for (int axis = 0; axis < 2 && picture.rgb[3*k + 2] < 200; axis++) {
      int at = axis ? k/picture.width : k % picture.width;
      low[axis] = min (low[axis], at), high[axis] = max (high[axis], at);
    }
  expect_near (what, max (max (abs (low[0] - left), abs (low[1] - top)),
                          max (abs (high[0] - right), abs (high[1] - bottom))), 0., 1.);
}

static void text (void)
{
  view (width = 200, height = 100, fov = 24);
  draw_string ("HH", size = 10);
  look();
  expect_ink ("in the lower left", 3, 70, 36, 90);
  draw_string ("Δ%sH", pos = 2, size = 10);
  look();
  expect_ink ("in the upper right, by letters and not bytes", 123, 9, 196, 29);
  draw();
  glMatrixMode (GL_PROJECTION), glLoadIdentity();
  glMatrixMode (GL_MODELVIEW), glLoadIdentity();
  glScalef (0.2/gl_StrokeWidth ('H'), 0.5/gl_StrokeHeight(), 1.);
  gl_StrokeString ("   \n ");
  gl_StrokeString ("H");
  look();
  expect_ink ("after the end of the last string", 123, 58, 136, 75);
  int blank = 0;
  for (char letter = '!'; letter <= '~'; letter++) {
    draw_string ((char[]){letter, 0}, size = 8);
    look();
    blank += covered_area() == 0.;
  }
  expect_near ("each letter has a glyph", blank, 0., 0.);
}

int main()
{
  init_grid (16);
  view (width = 200, height = 200, bg = {0, 0, 1});
  shapes();
  cells_in_view();
  text();
}
