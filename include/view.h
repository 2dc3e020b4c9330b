/**
# Basilisk View, without its pictures

Under `qcc -no-view`, each call is accepted with its arguments and draws nothing. */

#include "include/core/rasters.h"
#include "fractions.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"

typedef void (* MapFunc) (coord *);

typedef struct _bview {
  float tx, ty, tz, sx, sy, sz, quat[4], fov, near, far, bg[3], res, lc;
  unsigned width, height, samples;
  int maxlevel, ni;
  bool reversed, active;
  MapFunc map;
} bview;

static inline bview * get_view (void)
{
  static bview camera = {.sx = 1, .sy = 1, .sz = 1, .fov = 24, .width = 1, .height = 1,
                         .samples = 1};
  return &camera;
}

static inline bview * draw (void)
{
  return get_view();
}

#define TEGU_NOT_DRAWN { return tegu_skip_picture ("-no-view: the pictures of view.h are skipped"); }
#define TEGU_LINES float lc[3] = {0}, float lw = 1
#define TEGU_RANGE double min = 0, double max = 0, double spread = 0, bool linear = false, \
  Colormap map = jet, float fc[3] = {0}
#define TEGU_LEGEND float size = 0, float pos[2] = {0}, const char * label = "", double lscale = 1
#define TEGU_LEGEND_SHAPE bool horizontal = false, bool border = false, bool mid = false
#define TEGU_LEGEND_TEXT float fsize = 0, const char * format = "", int levels = 0
#define TEGU_COLOUR_BAR bool cbar = false, TEGU_LEGEND, TEGU_LEGEND_SHAPE, TEGU_LEGEND_TEXT
#define TEGU_SURFACE const char * color = NULL, TEGU_RANGE, TEGU_LINES, bool expr = false, \
  TEGU_COLOUR_BAR
#define TEGU_CONTOUR bool edges = false, double larger = 0, int filled = 0, TEGU_SURFACE
#define TEGU_SLICE coord n = {0}, double alpha = 0

static inline bool view (float tx = 0, float ty = 0, float fov = 0, float quat[4] = {0},
                         float sx = 1, float sy = 1, float sz = 1,
                         unsigned width = 0, unsigned height = 0, unsigned samples = 0,
                         float bg[3] = {0}, float theta = 0, float phi = 0, float psi = 0,
                         bool relative = false, float tz = 0, float near = 0, float far = 0,
                         float res = 0, const char * camera = NULL, MapFunc map = NULL,
                         int cache = 0, float p1x = 0, float p1y = 0, float p2x = 0, float p2y = 0,
                         bview * view1 = NULL) TEGU_NOT_DRAWN
static inline bool travelling (double start = 0, double end = 0, float tx = 0, float ty = 0,
                               float quat[4] = {0}, float fov = 0) TEGU_NOT_DRAWN
static inline bool clear (void) TEGU_NOT_DRAWN

static inline bool draw_vof (const char * c, const char * s = NULL, TEGU_CONTOUR) TEGU_NOT_DRAWN
static inline bool isoline (const char * phi, double val = 0, int n = 1,
                            TEGU_CONTOUR) TEGU_NOT_DRAWN
static inline bool isosurface (const char * f, double v, TEGU_SURFACE) TEGU_NOT_DRAWN
static inline bool squares (const char * color, const char * z = NULL, TEGU_RANGE,
                            float lc[3] = {0}, bool expr = false, TEGU_SLICE, float lw = 1,
                            TEGU_COLOUR_BAR) TEGU_NOT_DRAWN
static inline bool colorbar (Colormap map = jet, TEGU_LEGEND, double min = 0, double max = 0,
                             TEGU_LEGEND_SHAPE, TEGU_LINES, TEGU_LEGEND_TEXT) TEGU_NOT_DRAWN
static inline bool cells (TEGU_SLICE, TEGU_LINES) TEGU_NOT_DRAWN
static inline bool box (bool notics = false, TEGU_LINES) TEGU_NOT_DRAWN
static inline bool lines (const char * file, TEGU_LINES) TEGU_NOT_DRAWN
static inline bool vectors (const char * u, double scale = 1, TEGU_LINES,
                            int level = -1) TEGU_NOT_DRAWN
static inline bool labels (const char * f, TEGU_LINES, int level = -1) TEGU_NOT_DRAWN
static inline bool draw_string (const char * str, int pos = 0, float size = 0,
                                TEGU_LINES) TEGU_NOT_DRAWN

static inline bool load (FILE * fp = NULL, const char * file = NULL,
                         Array * buf = NULL) TEGU_NOT_DRAWN
static inline bool save (const char * file = NULL, const char * format = "",
                         const char * opt = NULL, FILE * fp = NULL, float lw = 0, int sort = 0,
                         int options = 0, FILE * checksum = NULL,
                         bview * view = NULL) TEGU_NOT_DRAWN

#pragma GCC diagnostic pop

/**
The statements of these blocks still run, since they may do more than draw. */

macro translate (float x = 0, float y = 0, float z = 0)
{
  {...}
}

macro mirror (coord n = {0}, double alpha = 0)
{
  {...}
}

macro draw_lines (bview * view, float color[3], float lw)
{
  {...}
}

/**
Programs also add drawing functions of their own, with these calls. */

#define glBegin(...) ((void) 0)
#define glEnd(...) ((void) 0)
#define glEnable(...) ((void) 0)
#define glDisable(...) ((void) 0)
#define glColor3f(...) ((void) 0)
#define glPointSize(...) ((void) 0)
#define glLineWidth(...) ((void) 0)
#define glShadeModel(...) ((void) 0)
#define glPointParameterfv(...) ((void) 0)
#define glVertex2f(...) ((void) 0)
#define glVertex3f(...) ((void) 0)
#define glVertex3d(...) ((void) 0)
#define glvertex2d(...) ((void) 0)
#define glvertex3d(...) ((void) 0)
#define glNormal3d(...) ((void) 0)
#define glnormal3d(...) ((void) 0)
#define glMatrixMode(...) ((void) 0)
#define glLoadIdentity(...) ((void) 0)
#define glPushMatrix(...) ((void) 0)
#define glPopMatrix(...) ((void) 0)
#define glTranslatef(...) ((void) 0)
#define glScalef(...) ((void) 0)
#define glMultMatrixf(...) ((void) 0)
