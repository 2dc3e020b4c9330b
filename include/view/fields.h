/**
# Cells, and their values

In three dimensions these calls show the cells on the plane $n \cdot x = \alpha$. */

#define TEGU_PLANE coord n = {0, 0, 1}, double alpha = 0

static inline bool cells (TEGU_PLANE, TEGU_PEN, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("cells");
  if (!tegu_start_drawing())
    return false;
  draw_lines (draw(), lc, lw) {
    TeguSight sight = tegu_sight_for_areas();
    TeguFigureStyle style = {.kind = TEGU_CELLS, .outlined = true, .slice = tegu_slice (n, alpha),
                             .colour = {lc[0], lc[1], lc[2]}};
    scalar chosen[];
    foreach()
      chosen[] = tegu_choice (point, &sight, &style.slice);
    TeguFigure * figure = tegu_figure_new (&style, NULL);
    tegu_figure_take (figure, TEGU_SHAPE, chosen, NULL);
    tegu_figure_show (figure);
  }
  return tegu_stop_drawing (true);
}

/**
A relief may rise into view from anywhere. */

static inline void tegu_draw_squares (const TeguPaint * paint, scalar height, TeguSlice slice)
{
  draw();
  TeguSight sight = tegu_sight_for_areas();
  if (height.i >= 0)
    memset (sight.bounds, 0, sizeof sight.bounds);
  scalar chosen[], s = paint->quantity.field, other = height.i >= 0 ? height : s;
  bool linear = paint->linear;
  foreach()
    chosen[] = (linear ? tegu_is_data (s[]) && tegu_is_data (other[]) : s[] != nodata) ?
      tegu_choice (point, &sight, &slice) : 0;
  TeguFigureStyle style = {.kind = height.i >= 0 ? TEGU_RELIEF : TEGU_CELLS, .slice = slice};
  TeguFigure * figure = tegu_figure_new (&style, &paint->palette);
  tegu_take_paint (figure, chosen, paint);
  if (height.i >= 0) {
    tegu_take_corners (figure, TEGU_SHAPE, chosen, height);
    tegu_take_bends (figure, chosen, height);
  }
  tegu_figure_show (figure);
}

static inline bool tegu_squares (const TeguPaint * paint, const char * z, TeguSlice slice)
{
  TeguQuantity height = {{-1}, false};
  if (z) {
    height = tegu_quantity (z);
    if (height.field.i < 0)
      return false;
  }
  tegu_draw_squares (paint, height.field, slice);
  tegu_drop_quantity (height);
  return true;
}

static inline bool squares (const char * color, const char * z = NULL, TEGU_PAINT_ARGUMENTS,
                            float lc[3] = {0}, bool expr = false, TEGU_PLANE, float lw = 1,
                            TEGU_BAR_ARGUMENTS, TEGU_CALLER)
{
  TEGU_PAINTING ("squares", color ? color : "",
                 tegu_squares (&paint, dimension == 2 && linear ? z : NULL, tegu_slice (n, alpha)));
}

/**
## Arrows and numbers

In two dimensions, cells merge until there is room for them: 15 pixels for an arrow, and 150 for a
number. An arrow is longer in proportion to that room. */

static inline void tegu_choose_marks (scalar chosen, scalar s, TeguSight sight, TeguSlice slice)
{
  foreach()
    chosen[] = tegu_is_data (s[]) ? tegu_choice (point, &sight, &slice) : 0;
}

// By name, since the components that restore() makes are separate scalars.
static inline bool tegu_find_components (const char * name, scalar * components)
{
  const char * suffixes[] = {".x", ".y", ".z"};
  for (int axis = 0; axis < dimension; axis++) {
    components[axis] = tegu_lookup (name, suffixes[axis]);
    if (components[axis].i < 0)
      return tegu_view_complain ("there is no vector field '%s'", name ? name : "");
  }
  return true;
}

static inline bool vectors (const char * u, double scale = 1, TEGU_PEN, int level = -1, TEGU_PLANE,
                            TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("vectors");
  scalar given[dimension];
  if (!tegu_find_components (u, given) || !tegu_start_drawing())
    return false;
  bview * camera = draw();
  double room = max (15., camera->res/camera->samples);
  draw_lines (camera, lc, lw) {
    TeguSight sight = tegu_sight_for_marks (room, level);
    scalar chosen[], * means = NULL;
    for (int axis = 0; axis < dimension; axis++) {
      scalar mean = new_scalar ("tegu_mean");
      tegu_take_means (given[axis], mean, sight);
      means = list_append (means, mean);
    }
    tegu_choose_marks (chosen, means[0], sight, tegu_slice (n, alpha));
    tegu_show_arrows (chosen, means, (scale ? scale : 1.)*room, tegu_slice (n, alpha));
    delete (means), free (means);
  }
  return tegu_stop_drawing (true);
}

static inline bool labels (const char * f, TEGU_PEN, int level = -1, TEGU_PLANE, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("labels");
  if (!tegu_start_drawing())
    return false;
  TeguQuantity shown = tegu_quantity (f);
  if (shown.field.i >= 0)
    draw_lines (draw(), lc, lw) {
      TeguSight sight = tegu_sight_for_marks (150., level);
      scalar chosen[], mean[];
      tegu_take_means (shown.field, mean, sight);
      tegu_choose_marks (chosen, mean, sight, tegu_slice (n, alpha));
      tegu_show_values (chosen, mean, tegu_slice (n, alpha));
    }
  tegu_drop_quantity (shown);
  return tegu_stop_drawing (shown.field.i >= 0);
}
