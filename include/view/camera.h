/**
# The camera and the picture

Each call ends with `TEGU_CALLER`, two arguments whose defaults name the user's line, and starts
with `TEGU_BEGIN_CALL`, which is also where `qcc -no-view` leaves it. */

#define TEGU_CALLER const char * tegu_file = __builtin_FILE(), int tegu_line = __builtin_LINE()

#if TEGU_NO_VIEW
# define TEGU_BEGIN_CALL(name) \
  if (tegu_skip_picture ("-no-view: the pictures of view.h are skipped")) \
    return true
#else
# define TEGU_BEGIN_CALL(name) tegu_view_call (name, tegu_file, tegu_line)
#endif

static inline bview * get_view (void)
{
  return tegu_camera();
}

static inline bview * draw (void)
{
  return tegu_canvas_next();
}

static inline bool clear (TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("clear");
  tegu_canvas_clear();
  draw();
  return true;
}

/**
Expressions cost one loop, so `cache` has nothing to keep. */

static inline bool view (float tx = 0, float ty = 0, float fov = 0, float quat[4] = {0},
                         float sx = 1, float sy = 1, float sz = 1,
                         unsigned width = 800, unsigned height = 800, unsigned samples = 4,
                         float bg[3] = {0}, float theta = 0, float phi = 0, float psi = 0,
                         bool relative = false, float tz = 0, float near = 0, float far = 0,
                         float res = 0, const char * camera = NULL, MapFunc map = NULL,
                         int cache = 0, float p1x = 0, float p1y = 0, float p2x = 0, float p2y = 0,
                         bview * view1 = NULL, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("view");
  TeguAim aim = {
    .shift = {tx, ty, tz}, .stretch = {sx, sy, sz}, .fov = fov, .nearest = near, .farthest = far,
    .resolution = res, .quat = quat, .background = bg,
    .width = width, .height = height, .samples = samples,
    .angles = {theta, phi, psi}, .drag = {p1x, p1y, p2x, p2y},
    .relative = relative, .name = camera, .map = map
  };
  tegu_view_hold_traps();
  tegu_aim_camera (view1 ? view1 : get_view(), &aim);
  tegu_view_release_traps();
  tegu_canvas_clear();
  draw();
  return true;
}

/**
From `start` to `end`, the camera moves evenly from where it stood to the settings that are given.
One journey may follow another. */

static inline float tegu_on_the_way (float from, float to, double share)
{
  return to ? from + share*(to - from) : from;
}

static inline bool travelling (double start = 0, double end = 0, float tx = 0, float ty = 0,
                               float quat[4] = {0}, float fov = 0, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("travelling");
  static bview from;
  static double began = HUGE;
  if (t < start || t > end)
    return true;
  if (began != start)
    from = *get_view(), began = start;
  double share = end > start ? (t - start)/(end - start) : 1.;
  float turn[4];
  for (int k = 0; k < 4; k++)
    turn[k] = tegu_on_the_way (from.quat[k], quat[k], share);
  return view (tx = tegu_on_the_way (from.tx, tx, share), ty = tegu_on_the_way (from.ty, ty, share),
               fov = tegu_on_the_way (from.fov, fov, share), quat = turn);
}

/**
`lw`, `sort` and `options` served vector formats, which Basilisk no longer writes. */

static inline bool save (const char * file = NULL, const char * format = "ppm",
                         const char * opt = NULL, FILE * fp = NULL, float lw = 0, int sort = 0,
                         int options = 0, FILE * checksum = NULL, bview * view = NULL, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("save");
  TeguTarget target = {file, opt, fp ? fp : stdout, checksum};
  return tegu_canvas_save (&target, format);
}

/**
## Blocks */

macro translate (float x = 0, float y = 0, float z = 0)
{
  {
    tegu_canvas_translate (x, y, z);
    {...}
    tegu_canvas_end_block();
  }
}

macro mirror (coord n = {0}, double alpha = 0)
{
  {
    tegu_canvas_mirror (n, alpha);
    {...}
    tegu_canvas_end_block();
  }
}

macro draw_lines (bview * view, float color[3], float lw)
{
  {
    NOT_UNUSED (view);
    tegu_canvas_lines (color, lw);
    {...}
    tegu_canvas_end_block();
  }
}
