/**
# For programs' own drawing functions

This is the part of OpenGL that they use. No OpenGL library is involved. */

typedef unsigned GLenum, GLuint, GLbitfield;
typedef int GLint, GLsizei;
typedef float GLfloat;
typedef double GLdouble;
typedef unsigned char GLubyte;

#define GL_POINTS TEGU_POINTS
#define GL_LINES TEGU_LINES
#define GL_LINE_LOOP TEGU_LINE_LOOP
#define GL_LINE_STRIP TEGU_LINE_STRIP
#define GL_TRIANGLES TEGU_TRIANGLES
#define GL_TRIANGLE_STRIP TEGU_TRIANGLE_STRIP
#define GL_TRIANGLE_FAN TEGU_TRIANGLE_FAN
#define GL_QUADS TEGU_QUADS
#define GL_QUAD_STRIP TEGU_QUAD_STRIP
#define GL_POLYGON TEGU_POLYGON
#define GL_MODELVIEW TEGU_PLACEMENT
#define GL_PROJECTION TEGU_PROJECTION

/**
Under `-no-view` nothing is begun, since no picture would ever be cleared. */

#if TEGU_NO_VIEW
# define glBegin(primitive) ((void) 0)
# define tegu_draw_text(text, start, right, up) (NOT_UNUSED (start), NOT_UNUSED (right), NOT_UNUSED (up))
#else
# define glBegin(primitive) tegu_canvas_begin ((TeguPrimitive) (primitive))
#endif
#define glEnd tegu_canvas_end
#define glVertex3d tegu_canvas_vertex
#define glVertex3f tegu_canvas_vertex
#define glVertex2d(x, y) tegu_canvas_vertex (x, y, 0.)
#define glVertex2f(x, y) tegu_canvas_vertex (x, y, 0.)
#define glNormal3d tegu_canvas_normal
#define glNormal3f tegu_canvas_normal
#define glColor3f tegu_canvas_colour
#define glColor3d tegu_canvas_colour
#define glLineWidth tegu_canvas_line_width
#define glPointSize tegu_canvas_point_radius

#define glMatrixMode(stack) tegu_canvas_use ((stack) == GL_PROJECTION ? TEGU_PROJECTION : TEGU_PLACEMENT)
#define glPushMatrix tegu_canvas_push
#define glPopMatrix tegu_canvas_pop
#define glLoadIdentity() tegu_canvas_load (tegu_scaling (1., 1., 1.))
#define glTranslatef(x, y, z) tegu_canvas_apply (tegu_translation (x, y, z))
#define glScalef(x, y, z) tegu_canvas_apply (tegu_scaling (x, y, z))
#define glRotatef(degrees, x, y, z) \
  tegu_canvas_apply (tegu_rotation (tegu_turn (x, y, z, (degrees)*pi/180.)))

static inline void glMultMatrixf (const GLfloat * by_columns)
{
  TeguTransform matrix;
  for (int k = 0; k < 16; k++)
    matrix.at[k % 4][k/4] = by_columns[k];
  tegu_canvas_apply (matrix);
}

/**
Everything is always smooth, lit and opaque, as in Basilisk's own renderer, so these change nothing. */

#define glEnable(...) ((void) 0)
#define glDisable(...) ((void) 0)
#define glShadeModel(...) ((void) 0)
#define glFinish() ((void) 0)

static inline void glPointParameterfv (GLenum name, const GLfloat * values) {}
#define GL_POINT_DISTANCE_ATTENUATION 0x8129

/**
## With the camera's `map` */

static inline void glvertex3d (bview * view, double x, double y, double z)
{
  tegu_canvas_mapped_vertex (x, y, z);
}

static inline void glvertex2d (bview * view, double x, double y)
{
  tegu_canvas_mapped_vertex (x, y, 0.);
}

static inline void glnormal3d (bview * view, double x, double y, double z)
{
  tegu_canvas_normal (x, y, z);
}

/**
## Text

It starts at the origin, and moves the origin to the end of its last line. */

#define TEGU_LETTER_WIDTH 104.762f

static inline float gl_StrokeWidth (int letter)
{
  return TEGU_LETTER_WIDTH;
}

static inline float gl_StrokeHeight (void)
{
  return TEGU_LETTER_WIDTH*TEGU_LINE_HEIGHT;
}

static inline float gl_StrokeLength (const char * text)
{
  return TEGU_LETTER_WIDTH*tegu_text_width (text);
}

static inline void gl_StrokeString (const char * text)
{
  coord start = {0., 0., 0.}, rightward = {TEGU_LETTER_WIDTH, 0., 0.},
    upward = {0., TEGU_LETTER_WIDTH, 0.};
  tegu_draw_text (text, start, rightward, upward);
  for (const char * end; text && (end = strchr (text, '\n')); text = end + 1)
    glTranslatef (0., - gl_StrokeHeight(), 0.);
  glTranslatef (gl_StrokeLength (text), 0., 0.);
}

/**
## Loops over the cells in view

They run on the host, as any loop that draws must. */

macro foreach_visible (bview * view)
{
  {
    NOT_UNUSED (view);
    TeguSight tegu_sight = tegu_sight_for_areas();
    foreach (serial)
      if (tegu_is_seen (point, &tegu_sight))
        {...}
  }
}

/**
In the statement, `alpha` places the plane in a cell of unit size, as `facets()` wants it. */

macro foreach_visible_plane (bview * view, coord normal, double offset)
{
  {
    TeguSlice tegu_cut = tegu_slice (normal, offset);
    glNormal3d (tegu_cut.n.x, tegu_cut.n.y, tegu_cut.n.z);
    foreach_visible (view)
      if (tegu_is_near_slice (point, &tegu_cut)) {
        double alpha = (tegu_cut.alpha - tegu_cut.n.x*x - tegu_cut.n.y*y - tegu_cut.n.z*z)/Delta;
        NOT_UNUSED (alpha);
        {...}
      }
  }
}

#define cfilter tegu_shows_interface

static inline double interp (Point point, coord p, scalar s)
{
  return interpolate_linear (point, s, x + p.x*Delta, y + p.y*Delta, z + p.z*Delta);
}

/**
The field that holds a quantity. If `*isexpr` becomes true it is a new one, for the caller to delete. */

static inline scalar compile_expression (const char * expr, bool * isexpr, TEGU_CALLER)
{
  tegu_view_call ("compile_expression", tegu_file, tegu_line);
  tegu_view_hold_traps();
  TeguQuantity quantity = tegu_quantity (expr);
  tegu_view_release_traps();
  *isexpr = quantity.is_temporary;
  return quantity.field;
}
