/**
# Interfaces and level sets */

// Lines take the pen's colour. A surface without a colour is white if it is shaded.
static inline TeguFigureStyle tegu_surface_style (TeguFigureKind kind, bool outlined, int filled,
                                                  bool shaded, const float * fc, const float * lc)
{
  TeguFigureStyle style = {.kind = kind, .outlined = outlined, .side = dimension == 2 ? filled : 0};
  bool is_white = shaded && !fc[0] && !fc[1] && !fc[2];
  for (int channel = 0; channel < 3; channel++)
    style.colour[channel] = outlined ? lc[channel] : is_white ? 1.f : fc[channel];
  return style;
}

macro tegu_with_pen_if (bool outlined, const float * lc, float lw)
{
  {
    draw();
    if (outlined)
      tegu_canvas_lines (lc, lw);
    {...}
    if (outlined)
      tegu_canvas_end_block();
  }
}

/**
## Volume fractions

Rounding leaves wisps of fluid, which are not drawn. A mixed cell counts if it has $2^d$ mixed cells
around it, itself included, or if the fraction changes by more than a half there. A full or empty
cell counts if the interface lies on one of its faces. */

#define TEGU_WISP 1e-3

static inline bool tegu_is_mixed (double c, double margin)
{
  return c > margin && c < 1. - margin;
}

static inline bool tegu_shows_interface (Point point, scalar c, double margin)
{
  if (!tegu_is_mixed (c[], margin)) {
    bool is_full = c[] > 0.5, touches = false;
    for (int side = -1; side <= 1; side += 2)
      foreach_dimension()
        touches = touches || (is_full ? c[side] : 1. - c[side]) <= 4.*margin;
    return touches;
  }
  int mixed = 0;
  double least = c[], most = c[];
  foreach_neighbor (1)
    mixed += tegu_is_mixed (c[], margin), least = min (least, c[]), most = max (most, c[]);
  return mixed >= 1 << dimension || most - least > 0.5;
}

static inline int tegu_half_of_pair (double number)
{
  return fabs (number) <= 1.0001 ? (int) ((number + 1.)*TEGU_PAIR_ONE + 0.5) : TEGU_PAIR_ONE;
}

static inline int tegu_pair (double first, double second)
{
  return tegu_half_of_pair (first)*TEGU_PAIR_BASE + tegu_half_of_pair (second);
}

/**
A plane is kept just within its cell, so that one on a face is not lost to rounding. Where a side is
filled, a cell that is not cut gets a plane that misses it. */

static inline void tegu_take_facets (TeguFigure * figure, scalar chosen, scalar c, vector faces,
                                     int filled, TeguSight sight, scalar facing)
{
  TeguSlice everywhere = {{0., 0., 1.}, 0.};
  scalar first_pair[], second_pair[];
  foreach() {
    int choice = !filled ? tegu_shows_interface (point, c, TEGU_WISP) && tegu_is_seen (point, &sight) :
      (filled > 0 ? c[] > 0. : c[] < 1.) ? tegu_choice (point, &sight, &everywhere) : 0;
    coord n = {1., 0., 0.};
    double place = c[] > 0.5 ? 1. : -1.;
    if (choice && (!filled || tegu_is_mixed (c[], 0.))) {
      n = facet_normal (point, c, faces);
      place = plane_alpha (filled ? c[] : clamp (c[], 1e-5, 1. - 1e-5), n);
    }
    chosen[] = choice;
    first_pair[] = tegu_pair (n.x, n.y), second_pair[] = tegu_pair (dimension == 3 ? n.z : 0., place);
    if (facing.i >= 0) {
      double toward = n.x*sight.light[0] + n.y*sight.light[1] + n.z*sight.light[2];
      facing[] = choice ? fabs (toward)/sqrt (sq (n.x) + sq (n.y) + sq (n.z)) : nodata;
    }
  }
  tegu_figure_take (figure, TEGU_SHAPE, chosen, (scalar *){first_pair, second_pair});
}

/**
Facets are shaded smoothly, unless the finest are too small to be told apart. */

static inline bool tegu_facets_show (const TeguSight * sight)
{
  coord middle = {X0 + L0/2., Y0 + L0/2., Z0 + L0/2.};
  double pixel = sight->finest*tegu_height_above (sight->distance, middle);
  return L0/Dimensions.x/(1 << depth()) > 2.5*pixel;
}

static inline void tegu_show_facets (scalar c, vector faces, const TeguPaint * paint,
                                     const TeguFigureStyle * style)
{
  TeguSight sight = tegu_sight_for_areas();
  bool is_surface = dimension == 3 && !style->outlined;
  scalar chosen[], facing = {-1};
  if (is_surface && tegu_facets_show (&sight))
    facing = new_scalar ("tegu_facing");
  TeguFigure * figure = tegu_figure_new (style, &paint->palette);
  tegu_take_facets (figure, chosen, c, faces, style->side, sight, facing);
  if (facing.i >= 0) {
    tegu_take_corners (figure, TEGU_SHADE, chosen, facing);
    delete ({facing});
  }
  if (is_surface)
    tegu_take_paint (figure, chosen, paint);
  tegu_figure_show (figure);
}

static inline bool tegu_draw_vof (const char * c, const char * s, const TeguPaint * paint,
                                  TeguFigureStyle style, float lw)
{
  vector faces = lookup_vector (s);
  if (s && faces.x.i < 0)
    tegu_view_complain ("there is no face vector '%s', so the normals come from '%s'", s, c);
  TeguQuantity fraction = tegu_quantity (c);
  scalar f = fraction.field;
  if (f.i < 0)
    return false;
#if TREE
  void (* prolongation) (Point, scalar) = f.prolongation;
  if (prolongation != fraction_refine)
    f.prolongation = fraction_refine, f.dirty = true;
#endif
  tegu_with_pen_if (style.outlined, style.colour, lw)
    tegu_show_facets (f, faces, paint, &style);
#if TREE
  if (prolongation != fraction_refine)
    f.prolongation = prolongation, f.dirty = true;
#endif
  tegu_drop_quantity (fraction);
  return true;
}

#define TEGU_SURFACE_ARGUMENTS const char * color = NULL, TEGU_PAINT_ARGUMENTS, TEGU_PEN, \
  bool expr = false, TEGU_BAR_ARGUMENTS, TEGU_CALLER
#define TEGU_INTERFACE_ARGUMENTS bool edges = false, double larger = 0, int filled = 0, \
  TEGU_SURFACE_ARGUMENTS

/**
Facets of one colour overlap a little, which closes the gaps between them. */

static inline bool draw_vof (const char * c, const char * s = NULL, TEGU_INTERFACE_ARGUMENTS)
{
  TeguFigureStyle style = tegu_surface_style (TEGU_FACETS, dimension == 3 ? edges : !filled, filled,
                                              dimension == 3 || linear, fc, lc);
  style.larger = larger ? larger : edges || (color && !linear) ? 1. : 1.1;
  TEGU_PAINTING ("draw_vof", color, tegu_draw_vof (c, s, &paint, style, lw));
}

/**
## Level sets

A cell is chosen if its corners straddle a level, or in a filled picture if one is on the filled
side. The test is generous by a rounding error, and the host makes it again. */

static inline bool tegu_meets_level (Point point, scalar s, scalar corners, bool at_vertices,
                                     const TeguFigureStyle * style)
{
  double least = HUGE, most = - HUGE;
  for (int corner = 0; corner < 1 << dimension; corner++) {
    double value = tegu_corner_value (point, corners, at_vertices, corner);
    least = min (least, value), most = max (most, value);
  }
  if (!tegu_is_data (most) || !tegu_is_data (s[]))
    return false;
  double first = style->first, step = style->step, last = first + (style->level_count - 1)*step;
  if (style->side)
    return style->side > 0 ? most >= first : least <= last;
  double next = step > 0. ? first + step*max (ceil ((least - first)/step - 1e-3), 0.) : first;
  return least < most && least <= last && next <= most + 1e-3*step;
}

/**
On a tree, leaves of two levels must agree on a corner that they share. Otherwise the coarse one
draws shards of its own beside the surface. */

static inline TeguQuantity tegu_shared_corners (scalar s)
{
  TeguQuantity corners = {s, false};
#if TREE
  if (!is_vertex_scalar (s)) {
    vertex scalar shared = new vertex scalar;
    foreach_vertex()
      shared[] = tegu_corner_value (point, s, false, 0);
    corners.field = shared, corners.is_temporary = true;
  }
#endif
  return corners;
}

/**
A surface is shaded by the gradient at the corners, which neighbours share. Each corner sends how
squarely its gradient faces the eye, and its steepness beside the steepest of the cell. */

static inline coord tegu_corner_gradient (Point point, scalar s, int corner)
{
  int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
  coord rise = {0., 0., 0.};
  for (int back = 0; back < 8; back++) {
    double value = TEGU_AROUND (s, i - (back & 1), j - (back >> 1 & 1), k - (back >> 2));
    value = tegu_is_data (value) ? value - s[] : 0.;
    rise.x += back & 1 ? - value : value;
    rise.y += back & 2 ? - value : value;
    rise.z += back & 4 ? - value : value;
  }
  return rise;
}

static inline void tegu_take_gradients (TeguFigure * figure, scalar chosen, scalar s, TeguSight sight)
{
  scalar * corners = tegu_new_corners();
  foreach() {
    double toward[8] = {0.}, steepness[8] = {0.}, steepest = 0.;
    if (chosen[])
      for (int corner = 0; corner < 8; corner++) {
        coord n = tegu_corner_gradient (point, s, corner);
        toward[corner] = n.x*sight.light[0] + n.y*sight.light[1] + n.z*sight.light[2];
        steepness[corner] = sqrt (sq (n.x) + sq (n.y) + sq (n.z));
        steepest = max (steepest, steepness[corner]);
      }
    for (int corner = 0; corner < 1 << dimension; corner++) {
      scalar pair = corners[corner];
      pair[] = steepness[corner] > 0. ?
        tegu_pair (toward[corner]/steepness[corner], steepness[corner]/steepest) : tegu_pair (0., 0.);
    }
  }
  tegu_figure_take (figure, TEGU_GRADIENTS, chosen, corners);
  delete (corners), free (corners);
}

static inline void tegu_draw_level_sets (scalar s, const TeguPaint * paint, TeguFigureStyle style,
                                         float lw)
{
  tegu_with_pen_if (style.outlined, style.colour, lw) {
    TeguSight sight = tegu_sight_for_areas();
    TeguQuantity shared = tegu_shared_corners (s);
    scalar chosen[], corners = shared.field;
    bool at_vertices = is_vertex_scalar (corners);
    foreach()
      chosen[] = !tegu_meets_level (point, s, corners, at_vertices, &style) ? 0 :
        style.side ? tegu_choice (point, &sight, &style.slice) : tegu_is_seen (point, &sight);
    TeguFigure * figure = tegu_figure_new (&style, &paint->palette);
    tegu_take_corners (figure, TEGU_SHAPE, chosen, corners);
    tegu_drop_quantity (shared);
    if (dimension == 3) {
      if (is_vertex_scalar (s))
        tegu_take_bends (figure, chosen, s);
      else
        tegu_take_gradients (figure, chosen, s, sight);
      tegu_take_paint (figure, chosen, paint);
    }
    tegu_figure_show (figure);
  }
}

static inline bool tegu_draw_isolines (const TeguPaint * paint, TeguFigureStyle style, float lw)
{
  if (dimension == 3)
    return tegu_view_complain ("lines need two dimensions: use isosurface()");
  if (style.level_count > 1) {
    style.first = paint->palette.low;
    style.step = (paint->palette.high - style.first)/(style.level_count - 1);
  }
  if (style.level_count == 1 || style.step > 0.)
    tegu_draw_level_sets (paint->quantity.field, paint, style, lw);
  return true;
}

static inline bool isoline (const char * phi, double val = 0, int n = 1, TEGU_INTERFACE_ARGUMENTS)
{
  TeguFigureStyle style = tegu_surface_style (TEGU_LEVEL_SETS, !filled, filled, linear, fc, lc);
  style.first = val, style.level_count = max (n, 1);
  TEGU_PAINTING ("isoline", phi ? phi : "", tegu_draw_isolines (&paint, style, lw));
}

static inline bool tegu_draw_isosurface (const char * f, const TeguPaint * paint,
                                         TeguFigureStyle style)
{
  if (dimension == 2)
    return tegu_view_complain ("a surface needs three dimensions: use isoline()");
  TeguQuantity level_set = tegu_quantity (f);
  if (level_set.field.i >= 0)
    tegu_draw_level_sets (level_set.field, paint, style, 1.);
  tegu_drop_quantity (level_set);
  return level_set.field.i >= 0;
}

static inline bool isosurface (const char * f, double v, TEGU_SURFACE_ARGUMENTS)
{
  TeguFigureStyle style = tegu_surface_style (TEGU_LEVEL_SETS, false, 0, true, fc, lc);
  style.first = v, style.level_count = 1;
  TEGU_PAINTING ("isosurface", color, tegu_draw_isosurface (f, &paint, style));
}
