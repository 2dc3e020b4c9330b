#include "grid/view/raster.h"

#include "grid/view/scene.h"

#include <math.h>

// A quantity that is linear in the tile's coordinates.
typedef struct {
  double at_origin, per_x, per_y;
} Slope;

static double value_at(const Slope *slope, double x, double y) {
  return slope->at_origin + slope->per_x * x + slope->per_y * y;
}

// ---- Which samples a convex outline covers ------------------------------------------------------

typedef struct {
  double x, y;
} Corner;

typedef struct {
  int first_row, end_row;
  int first[TEGU_TILE_SIDE], end[TEGU_TILE_SIDE];
} Spans;

// The first sample whose centre is not before a coordinate. So neighbours share no sample and
// leave none out.
static int first_sample_from(double place) {
  const double short_of_end = TEGU_TILE_SIDE + 0.5 - place;
  return place <= 0 ? 0 : short_of_end <= 0 ? TEGU_TILE_SIDE : TEGU_TILE_SIDE - (int)short_of_end;
}

// On a fine lattice, so that two cells agree on a corner that they have rounded differently.
static Corner corner_in(const TeguCanvasTile *tile, double x, double y) {
  const double lattice = 0x1.8p44; // its last bit is worth 1/256
  return (Corner){(x + lattice) - (lattice + tile->left), (y + lattice) - (lattice + tile->top)};
}

static void follow_edge(Spans *spans, Corner upper, Corner lower) {
  const int end_row = first_sample_from(lower.y);
  int row = first_sample_from(upper.y);
  const double lean = row < end_row ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
  for (; row < end_row; row++) {
    const int column = first_sample_from(upper.x + lean * (row + 0.5 - upper.y));
    spans->first[row] = column < spans->first[row] ? column : spans->first[row];
    spans->end[row] = column > spans->end[row] ? column : spans->end[row];
  }
}

static bool find_spans(Spans *spans, const Corner *outline, int count) {
  Corner low = outline[0], high = low;
  for (const Corner *corner = outline + 1; corner < outline + count; corner++) {
    low.x = corner->x < low.x ? corner->x : low.x, high.x = corner->x > high.x ? corner->x : high.x;
    low.y = corner->y < low.y ? corner->y : low.y, high.y = corner->y > high.y ? corner->y : high.y;
  }
  spans->first_row = first_sample_from(low.y), spans->end_row = first_sample_from(high.y);
  if (spans->first_row == spans->end_row || first_sample_from(low.x) == first_sample_from(high.x))
    return false;
  for (int row = spans->first_row; row < spans->end_row; row++)
    spans->first[row] = TEGU_TILE_SIDE, spans->end[row] = 0;
  for (int at = 0, before = count - 1; at < count; before = at++) {
    const bool descends = outline[before].y < outline[at].y;
    follow_edge(spans, outline[descends ? before : at], outline[descends ? at : before]);
  }
  return true;
}

// ---- Colour -------------------------------------------------------------------------------------

// The light stands at the eye, and reaches both sides of a surface.
static uint32_t shaded(float facing, const float tint[3], const uint32_t *ramp) {
  const float ambient = 0.2F, cosine = fabsf(facing);
  const float light = cosine < 1 ? ambient + (1 - ambient) * cosine : 1;
  TeguVertex looked_up;
  if (ramp) {
    const float place = tint[0] > 0 ? tint[0] < 1 ? tint[0] : 1 : 0;
    tegu_tint(&looked_up, ramp[(int)(place * (TEGU_RAMP_COLOURS - 1) + 0.5F)]);
    tint = looked_up.tint;
  }
  uint32_t colour = 0;
  for (int channel = 0; channel < 3; channel++) {
    const float lit = light * tint[channel] + 0.5F;
    colour = colour << 8 | (lit > 0 ? lit < 255 ? (uint32_t)lit : 255 : 0);
  }
  return colour;
}

static void paint_run(TeguCanvasTile *tile, int row, int first, int end, const Slope *nearness,
                      uint32_t colour) {
  const float start = (float)value_at(nearness, first + 0.5, row + 0.5);
  const float step = (float)nearness->per_x;
  float *nearest = tile->nearness[row];
  uint32_t *colours = tile->colour[row];
  for (int column = first; column < end; column++) {
    const float here = start + step * (float)(column - first);
    if (here > nearest[column])
      nearest[column] = here, colours[column] = colour;
  }
}

static void paint_evenly(TeguCanvasTile *tile, const Corner *outline, int count,
                         const Slope *nearness, uint32_t colour) {
  Spans spans;
  if (find_spans(&spans, outline, count))
    for (int row = spans.first_row; row < spans.end_row; row++)
      paint_run(tile, row, spans.first[row], spans.end[row], nearness, colour);
}

// ---- Polygons -----------------------------------------------------------------------------------

static double doubled_area(const TeguSpot *a, const TeguSpot *b, const TeguSpot *c) {
  return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

// Through these values at three spots that are not in line.
static Slope slope_through(const TeguCanvasTile *tile, const TeguSpot *const spots[3], double at_a,
                           double at_b, double at_c) {
  const TeguSpot *a = spots[0], *b = spots[1], *c = spots[2];
  const double scale = 1 / doubled_area(a, b, c), to_b = at_b - at_a, to_c = at_c - at_a;
  const double per_x = scale * (to_b * (c->y - a->y) - to_c * (b->y - a->y));
  const double per_y = scale * (to_c * (b->x - a->x) - to_b * (c->x - a->x));
  return (Slope){at_a + per_x * (tile->left - a->x) + per_y * (tile->top - a->y), per_x, per_y};
}

static Slope nearness_through(const TeguCanvasTile *tile, const TeguSpot *const spots[3]) {
  return slope_through(tile, spots, spots[0]->nearness, spots[1]->nearness, spots[2]->nearness);
}

// A quantity over a triangle. In perspective, it is linear once it is multiplied by the nearness.
typedef struct {
  Slope weighted;
  float least, most;
} Blend;

static Blend blend_through(const TeguCanvasTile *tile, const TeguSpot *const spots[3], float a,
                           float b, float c) {
  const float low = a < b ? a : b, high = a < b ? b : a;
  return (Blend){slope_through(tile, spots, a * spots[0]->nearness, b * spots[1]->nearness,
                               c * spots[2]->nearness),
                 c < low ? c : low, c > high ? c : high};
}

typedef struct {
  Slope nearness;
  Blend facing, tints[3];
  const uint32_t *ramp;
} Shading;

// The point may lie just outside the triangle.
static float blend_at(const Blend *blend, double x, double y, double distance) {
  const float value = (float)(distance * value_at(&blend->weighted, x, y));
  return value > blend->least ? value < blend->most ? value : blend->most : blend->least;
}

static uint32_t colour_at(const Shading *shading, double x, double y) {
  const double distance = 1 / value_at(&shading->nearness, x, y);
  float tint[3] = {0};
  for (int at = 0; at < (shading->ramp ? 1 : 3); at++)
    tint[at] = blend_at(&shading->tints[at], x, y, distance);
  return shaded(blend_at(&shading->facing, x, y, distance), tint, shading->ramp);
}

// The samples of a pixel share the colour of its centre, which is found when the first is seen.
static void paint_shaded(TeguCanvasTile *tile, const Spans *spans, const Shading *shading) {
  const int samples = tile->samples;
  const float step = (float)shading->nearness.per_x;
  uint32_t colours[TEGU_TILE_SIDE];
  unsigned char found_for[TEGU_TILE_SIDE] = {0}; // one more than the row of pixels
  for (int row = spans->first_row; row < spans->end_row; row++) {
    const int first = spans->first[row], pixel_row = row / samples;
    const float start = (float)value_at(&shading->nearness, first + 0.5, row + 0.5);
    for (int column = first, pixel = first / samples; column < spans->end[row]; column++) {
      pixel += column == (pixel + 1) * samples;
      const float here = start + step * (float)(column - first);
      if (!(here > tile->nearness[row][column]))
        continue;
      if (found_for[pixel] != pixel_row + 1) {
        found_for[pixel] = pixel_row + 1;
        colours[pixel] = colour_at(shading, (pixel + 0.5) * samples, (pixel_row + 0.5) * samples);
      }
      tile->nearness[row][column] = here, tile->colour[row][column] = colours[pixel];
    }
  }
}

static void paint_smooth_triangle(TeguCanvasTile *tile, const TeguSpot *const spots[3],
                                  const uint32_t *ramp) {
  const TeguSpot *a = spots[0], *b = spots[1], *c = spots[2];
  const Corner outline[] = {corner_in(tile, a->x, a->y), corner_in(tile, b->x, b->y),
                            corner_in(tile, c->x, c->y)};
  Spans spans;
  if (doubled_area(a, b, c) == 0 || !find_spans(&spans, outline, 3))
    return;
  Shading shading = {.nearness = nearness_through(tile, spots),
                     .facing = blend_through(tile, spots, a->facing, b->facing, c->facing),
                     .ramp = ramp};
  for (int at = 0; at < (ramp ? 1 : 3); at++)
    shading.tints[at] = blend_through(tile, spots, a->tint[at], b->tint[at], c->tint[at]);
  paint_shaded(tile, &spans, &shading);
}

static bool look_alike(const TeguSpot *a, const TeguSpot *b) {
  return a->facing == b->facing && a->tint[0] == b->tint[0] && a->tint[1] == b->tint[1] &&
         a->tint[2] == b->tint[2];
}

static void paint_even_polygon(TeguCanvasTile *tile, const TeguSpot *spots, int count,
                               const uint32_t *ramp) {
  Corner outline[count];
  for (int at = 0; at < count; at++)
    outline[at] = corner_in(tile, spots[at].x, spots[at].y);
  const TeguSpot *widest[3] = {spots, NULL, NULL};
  double largest = 0;
  for (const TeguSpot *spot = spots + 2; spot < spots + count; spot++) {
    const double area = fabs(doubled_area(spots, spot - 1, spot));
    if (area > largest)
      largest = area, widest[1] = spot - 1, widest[2] = spot;
  }
  if (!widest[1])
    return;
  const Slope nearness = nearness_through(tile, widest);
  paint_evenly(tile, outline, count, &nearness, shaded(spots->facing, spots->tint, ramp));
}

void tegu_paint_polygon(TeguCanvasTile *tile, const TeguSpot *spots, int count,
                        const uint32_t *ramp) {
  int alike = 1;
  while (alike < count && look_alike(spots, spots + alike))
    alike++;
  if (alike == count)
    paint_even_polygon(tile, spots, count, ramp);
  else
    for (const TeguSpot *spot = spots + 2; spot < spots + count; spot++)
      paint_smooth_triangle(tile, (const TeguSpot *const[]){spots, spot - 1, spot}, ramp);
}

// ---- Lines and discs ----------------------------------------------------------------------------

// Each end is half an octagon, so that lines join smoothly.
void tegu_paint_line(TeguCanvasTile *tile, const TeguSpot ends[2], double width) {
  static const double cap[4][2] = {{0.414, 1}, {1, 0.414}, {1, -0.414}, {0.414, -1}};
  const double dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y;
  const double length = sqrt(dx * dx + dy * dy);
  if (length == 0)
    return;
  Corner outline[8];
  for (int at = 0; at < 8; at++) {
    const TeguSpot *end = &ends[at / 4];
    const double scale = (at < 4 ? -0.5 : 0.5) * width / length;
    const double along = scale * cap[at % 4][0], across = scale * cap[at % 4][1];
    outline[at] =
        corner_in(tile, end->x + along * dx - across * dy, end->y + along * dy + across * dx);
  }
  // A line that points at the eye would come far forward in its caps.
  const double rise = (ends[1].nearness - ends[0].nearness) / (length * fmax(length, width));
  const double middle_x = ends[0].x + dx / 2 - tile->left,
               middle_y = ends[0].y + dy / 2 - tile->top;
  const Slope nearness = {(ends[0].nearness + ends[1].nearness) / 2 -
                              rise * (dx * middle_x + dy * middle_y),
                          rise * dx, rise * dy};
  paint_evenly(tile, outline, 8, &nearness, shaded(1, ends->tint, NULL));
}

void tegu_paint_disc(TeguCanvasTile *tile, const TeguSpot *centre, double radius) {
  const Corner middle = corner_in(tile, centre->x, centre->y);
  const Slope nearness = {centre->nearness, 0, 0};
  const uint32_t colour = shaded(1, centre->tint, NULL);
  const int end_row = first_sample_from(middle.y + radius);
  for (int row = first_sample_from(middle.y - radius); row < end_row; row++) {
    const double height = row + 0.5 - middle.y;
    const double reach = sqrt(fmax(radius * radius - height * height, 0));
    paint_run(tile, row, first_sample_from(middle.x - reach), first_sample_from(middle.x + reach),
              &nearness, colour);
  }
}
