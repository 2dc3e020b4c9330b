/**
# Particles, as discs

Whichever of `view.h` and `particles.h` comes second includes this. */

static inline double tegu_particle_column (Particles * set, int column, int index)
{
  return ((const real *) tegu_item_reals (set->items, column, TEGU_READ))[index];
}

enum { TEGU_BY_SPEED = -1, TEGU_BY_ID = -2, TEGU_BY_NOTHING = -3 };

// A column of reals, or one of the above.
static inline int tegu_particle_paint (const char * color)
{
  int value = 0, end = 0;
  if (sscanf (color, "value[%4d]%n", &value, &end) == 1 && end > 0 && !color[end] &&
      value >= 0 && value < PARTICLE_VALUES)
    return TEGU_TAU + 1 + value;
  return !strcmp (color, "tau") ? TEGU_TAU : !strcmp (color, "speed") ? TEGU_BY_SPEED :
    !strcmp (color, "id") ? TEGU_BY_ID : TEGU_BY_NOTHING;
}

static inline double tegu_particle_shade (Particles * set, int paint, int index)
{
  if (paint == TEGU_BY_ID)
    return tegu_item_ints (set->items, TEGU_PARTICLE_ID, TEGU_READ)[index];
  if (paint != TEGU_BY_SPEED)
    return tegu_particle_column (set, paint, index);
  double squares = 0.;
  for (int axis = 0; axis < dimension; axis++)
    squares += pow (tegu_particle_column (set, TEGU_VELOCITY*dimension + axis, index), 2);
  return sqrt (squares);
}

static inline void tegu_span_shades (TeguPalette * palette, Particles * set, int paint)
{
  double ends[2] = {- HUGE, - HUGE};
  for (int index = 0; index < set->items->count; index++) {
    double shade = tegu_particle_shade (set, paint, index);
    ends[0] = fmax (ends[0], - shade), ends[1] = fmax (ends[1], shade);
  }
  tegu_ranks_all_reduce (ends, 2, TEGU_HOST_DOUBLE, TEGU_MAX);
  palette->low = - ends[0], palette->high = ends[1];
}

static inline void tegu_draw_discs (Particles * set, int paint, const TeguPalette * palette)
{
  tegu_canvas_begin (TEGU_POINTS);
  for (int index = 0; index < set->items->count; index++) {
    if (paint != TEGU_BY_NOTHING) {
      int rgb = tegu_colour (palette->map[0], tegu_particle_shade (set, paint, index),
                             palette->low, palette->high);
      tegu_canvas_colour ((rgb >> 16)/255., (rgb >> 8 & 255)/255., (rgb & 255)/255.);
    }
    double at[3] = {0., 0., 0.};
    for (int axis = 0; axis < dimension; axis++)
      at[axis] = tegu_particle_column (set, TEGU_POSITION*dimension + axis, index);
    tegu_canvas_mapped_vertex (at[0], at[1], at[2]);
  }
  tegu_canvas_end();
}

static inline bool draw_particles (Particles * set, const char * color = NULL, double min = 0,
                                   double max = 0, Colormap map = jet, float fc[3] = {0},
                                   float radius = 2, TEGU_CALLER)
{
  TEGU_BEGIN_CALL ("draw_particles");
  tegu_ready_particles (set, tegu_file, tegu_line);
  int paint = color ? tegu_particle_paint (color) : TEGU_BY_NOTHING;
  if (color && paint == TEGU_BY_NOTHING)
    return tegu_view_complain ("particles have no '%s': they have speed, tau, id, and value[k] for "
                               "k below PARTICLE_VALUES", color);
  if (!tegu_start_drawing())
    return false;
  TeguPalette palette = {.low = min, .high = max};
  (map ? map : jet) (palette.map);
  if (color && min == 0. && max == 0.)
    tegu_span_shades (&palette, set, paint);
  bview * camera = draw();
  draw_lines (camera, fc, 1) {
    tegu_canvas_point_radius (radius*camera->samples);
    tegu_draw_discs (set, paint, &palette);
  }
  return tegu_stop_drawing (true);
}
