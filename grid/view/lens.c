#include "grid/view/lens.h"

#include <math.h>

// What is nearer to the eye than this, or behind it, is cut away.
static const double LEAST_DISTANCE = 1e-4;

bool tegu_item_reach(const TeguScene *scene, const TeguLayer *layer, size_t item, int low[2],
                     int high[2]) {
  const TeguBounds box = layer->bounds(layer, item);
  double middle[4], spread[4];
  for (int row = 0; row < 4; row++) {
    const double *weights = layer->to_clip.at[row];
    middle[row] = tegu_row_times_point(weights, box.centre);
    spread[row] = fabs(weights[0]) * box.reach[0] + fabs(weights[1]) * box.reach[1] +
                  fabs(weights[2]) * box.reach[2];
  }
  const double nearest = middle[3] - spread[3], farthest = middle[3] + spread[3];
  if (!(farthest > LEAST_DISTANCE))
    return false;
  const double margin = 1 + fmax(layer->line_width, layer->point_radius);
  for (int axis = 0; axis < 2; axis++) {
    const int side = scene->samples * (axis ? scene->height : scene->width);
    const double centre = axis ? -middle[1] : middle[0];
    const double least = centre - spread[axis], most = centre + spread[axis];
    const bool is_cut = nearest < LEAST_DISTANCE;
    const double from =
        is_cut ? 0 : (1 + least / (least < 0 ? nearest : farthest)) * side / 2 - margin;
    const double to =
        is_cut ? side : (1 + most / (most > 0 ? nearest : farthest)) * side / 2 + margin;
    if (!(from < side && to > 0))
      return false;
    low[axis] = from > 0 ? (int)from : 0, high[axis] = to < side ? (int)to : side - 1;
  }
  return true;
}

typedef struct {
  TeguPen pen;
  const TeguScene *scene;
  const TeguLayer *layer;
  TeguCanvasTile *tile;
} Painter;

static double distance_of(const Painter *painter, const TeguVertex *vertex) {
  return tegu_row_times_point(painter->layer->to_clip.at[3], vertex->at);
}

// A projection without perspective is for legends, which lie in front of everything else.
static TeguSpot project(const Painter *painter, const TeguVertex *vertex) {
  const double(*rows)[4] = painter->layer->to_clip.at;
  const TeguScene *scene = painter->scene;
  const double scale = 1 / distance_of(painter, vertex), half = scene->samples / 2.;
  const bool is_legend = rows[3][0] == 0 && rows[3][1] == 0 && rows[3][2] == 0;
  return (TeguSpot){
      half * scene->width * (1 + scale * tegu_row_times_point(rows[0], vertex->at)),
      half * scene->height * (1 - scale * tegu_row_times_point(rows[1], vertex->at)),
      is_legend ? (3 - scale * tegu_row_times_point(rows[2], vertex->at)) / LEAST_DISTANCE : scale,
      vertex->facing,
      {vertex->tint[0], vertex->tint[1], vertex->tint[2]}};
}

static TeguVertex between(const TeguVertex *from, const TeguVertex *to, double share) {
  TeguVertex blend = *from;
  blend.facing += (float)share * (to->facing - from->facing);
  for (int at = 0; at < 3; at++) {
    blend.at[at] += share * (to->at[at] - from->at[at]);
    blend.tint[at] += (float)share * (to->tint[at] - from->tint[at]);
  }
  return blend;
}

// Keeps the part before the eye. Returns the number of spots, which is at most twice `count`.
static int project_visible(const Painter *painter, const TeguVertex *vertices, int count,
                           TeguSpot *spots) {
  int kept = 0;
  double ahead_before = distance_of(painter, &vertices[count - 1]) - LEAST_DISTANCE;
  for (int at = 0, before = count - 1; at < count; before = at++) {
    const double ahead = distance_of(painter, &vertices[at]) - LEAST_DISTANCE;
    if ((ahead > 0) != (ahead_before > 0) && (count > 2 || at > 0)) {
      const TeguVertex cut =
          between(&vertices[before], &vertices[at], ahead_before / (ahead_before - ahead));
      spots[kept++] = project(painter, &cut);
    }
    if (ahead > 0)
      spots[kept++] = project(painter, &vertices[at]);
    ahead_before = ahead;
  }
  return kept;
}

static void paint(TeguPen *pen, const TeguVertex *vertices, int count) {
  const Painter *painter = (const Painter *)pen;
  TeguSpot spots[2 * TEGU_MOST_VERTICES];
  const int kept = project_visible(painter, vertices, count, spots);
  for (int at = 0; at < kept; at++)
    if (!(fabs(spots[at].x) + fabs(spots[at].y) < 1e12)) // or it is not a number
      return;
  if (count == 1 && kept == 1)
    tegu_paint_disc(painter->tile, spots, painter->layer->point_radius);
  else if (count == 2 && kept == 2)
    tegu_paint_line(painter->tile, spots, painter->layer->line_width);
  else if (kept > 2)
    tegu_paint_polygon(painter->tile, spots, kept, painter->layer->ramp);
}

void tegu_paint_item(const TeguScene *scene, const TeguLayer *layer, size_t item,
                     TeguCanvasTile *tile) {
  Painter painter = {{paint}, scene, layer, tile};
  layer->trace(layer, item, &painter.pen);
}
