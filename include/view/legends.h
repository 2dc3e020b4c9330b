/**
# The box, text and colour bars */

#define TEGU_PEN float lc[3] = {0}, float lw = 1

static inline bool box (bool notics = false, TEGU_PEN, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("box");
  draw_lines (draw(), lc, lw)
    tegu_draw_box (!notics);
  return true;
}

static inline bool lines (const char * file, TEGU_PEN, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("lines");
  bool drawn;
  draw_lines (draw(), lc, lw)
    drawn = tegu_draw_lines_from (file);
  return drawn;
}

static inline bool draw_string (const char * str, int pos = 0, float size = 40, TEGU_PEN,
                                TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("draw_string");
  tegu_canvas_legend (lc, lw);
  tegu_draw_caption (str, pos, size ? size : 40);
  tegu_canvas_end_block();
  return true;
}

/**
Calls that paint take the arguments of a colour bar too, and pass them on as `TEGU_BAR`. */

#define TEGU_BAR_PLACE float size = 15, float pos[2] = {-0.95, -0.95}, const char * label = "", \
  double lscale = 1
#define TEGU_BAR_SHAPE bool horizontal = false, bool border = false, bool mid = false
#define TEGU_BAR_TEXT float fsize = 50, const char * format = "%g", int levels = 50
#define TEGU_BAR_ARGUMENTS bool cbar = false, TEGU_BAR_PLACE, TEGU_BAR_SHAPE, TEGU_BAR_TEXT

#define TEGU_BAR {                                                                       \
    .corner = {pos[0], pos[1]}, .size = size ? size : 15, .levels = levels,              \
    .horizontal = horizontal, .border = border, .mid = mid, .label = label,              \
    .format = format, .letters = fsize ? fsize : 20, .text_scale = lscale ? lscale : 1., \
    .ink = {lc[0], lc[1], lc[2]}                                                         \
  }

static inline void tegu_show_bar (const TeguColourBar * bar, const TeguPalette * palette, float lw)
{
  tegu_view_hold_traps();
  tegu_canvas_legend (bar->ink, lw);
  tegu_draw_colour_bar (bar, palette);
  tegu_canvas_end_block();
  tegu_view_release_traps();
}

static inline bool colorbar (Colormap map = jet, TEGU_BAR_PLACE, double min = - HUGE,
                             double max = HUGE, TEGU_BAR_SHAPE, float lc[3] = {0}, float lw = 3,
                             TEGU_BAR_TEXT, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("colorbar");
  TeguPaint paint;
  tegu_mix_paint (&paint, NULL, min, max, 0., false, map);
  TeguColourBar bar = TEGU_BAR;
  tegu_show_bar (&bar, &paint.palette, lw);
  return true;
}

/**
The body of a call that paints. `work` is an expression that may use `paint`. */

#define TEGU_PAINT_ARGUMENTS double min = 0, double max = 0, double spread = 0, \
  bool linear = false, Colormap map = jet, float fc[3] = {0}

#define TEGU_PAINTING(name, quantity_text, work)                                      \
  TEGU_BEGIN_CALL (name);                                                             \
  if (!tegu_start_drawing())                                                          \
    return false;                                                                     \
  TeguPaint paint;                                                                    \
  TeguColourBar bar = TEGU_BAR;                                                       \
  bool drawn = tegu_mix_paint (&paint, quantity_text, min, max, spread, linear, map) && (work); \
  if (drawn && cbar)                                                                  \
    tegu_show_bar (&bar, &paint.palette, lw);                                         \
  tegu_drop_quantity (paint.quantity);                                                \
  return tegu_stop_drawing (drawn)
