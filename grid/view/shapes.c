#include "grid/view/shapes.h"

#include "grid/view/cuts.h"
#include "grid/view/easel.h"

#include <math.h>

TeguFigureCell tegu_figure_cell(const TeguFigure *figure, size_t item) {
  const TeguChosenLeaf *point = &figure->points[item];
  const TeguFigureRows *marks = figure->with_chosen;
  const int merged = marks ? (int)marks->values[item * marks->stride + marks->columns] - 1 : 0;
  TeguFigureCell cell = {.leaves = 1 << merged};
  cell.width = figure->size / point->across * cell.leaves;
  const int index[3] = {point->i, point->j, point->k};
  for (int axis = 0; axis < (figure->dimensions == 3 ? 3 : 2); axis++)
    cell.centre[axis] =
        figure->origin[axis] + (((index[axis] - figure->ghosts) >> merged) + 0.5) * cell.width;
  for (int part = 0; part < TEGU_FIGURE_PARTS; part++)
    if (figure->parts[part].columns > 0)
      cell.parts[part] = figure->parts[part].values + item * figure->parts[part].stride;
  return cell;
}

// A merged piece of relief goes on at its leaf's slope, and overlaps the next to hide the step.
static double relief_spread(const TeguFigureCell *cell) {
  return cell->leaves > 1 ? 1.5 : 1;
}

static double relief_height(const TeguFigureCell *cell, const double at[3]) {
  const double *heights = cell->parts[TEGU_SHAPE];
  const double mean = tegu_blend_corners(heights, 2, (double[3]){0});
  return mean + (tegu_blend_corners(heights, 2, at) - mean) * cell->leaves * relief_spread(cell);
}

TeguBounds tegu_figure_bounds(const TeguLayer *layer, size_t item) {
  const TeguFigure *figure = (const TeguFigure *)layer;
  const TeguFigureCell cell = tegu_figure_cell(figure, item);
  const bool is_relief = figure->style.kind == TEGU_RELIEF;
  const double spread = is_relief ? relief_spread(&cell) : fmax(figure->style.larger, 1);
  TeguBounds box = {0};
  for (int axis = 0; axis < figure->dimensions; axis++)
    box.centre[axis] = cell.centre[axis], box.reach[axis] = spread * cell.width / 2;
  if (is_relief) {
    box.centre[2] = relief_height(&cell, (double[3]){0});
    for (int corner = 0; corner < 4; corner++) {
      const double at[3] = {tegu_corner_place(corner, 0), tegu_corner_place(corner, 1)};
      box.reach[2] = fmax(box.reach[2], fabs(relief_height(&cell, at) - box.centre[2]));
    }
  }
  return box;
}

// ---- From an outline to the pen -----------------------------------------------------------------

typedef struct {
  const TeguFigure *figure;
  TeguFigureCell cell;
  TeguPen *pen;
  double spread; // how much larger than the cell its outlines are drawn
  float facing;  // of a flat outline
  uint32_t colour;
} Tracer;

// The gradient of the shape's field, per cell. With the bends, it hardly jumps between cells.
static void find_gradient(const Tracer *tracer, const double at[3], double gradient[3]) {
  const int dimensions = tracer->figure->dimensions;
  for (int axis = 0; axis < dimensions; axis++)
    gradient[axis] = tegu_slope_of_corners(tracer->cell.parts[TEGU_SHAPE], dimensions, at, axis) +
                     at[axis] * tracer->cell.parts[TEGU_BENDS][axis];
}

static float place_on_ramp(const Tracer *tracer, const double at[3]) {
  const TeguPalette *palette = &tracer->figure->palette;
  const double value =
      tegu_blend_corners(tracer->cell.parts[TEGU_PAINT], tracer->figure->dimensions, at);
  const double span = palette->high - palette->low;
  const double place = span != 0 ? (value - palette->low) / span : 0;
  return place > 0 ? place < 1 ? (float)place : 1 : 0;
}

// A facet takes little from its neighbours across a crease.
static float smoothed_facing(const Tracer *tracer, const double at[3]) {
  const double most = 0.2, own = fabsf(tracer->facing);
  const double change = tegu_blend_corners(tracer->cell.parts[TEGU_SHADE], 3, at) - own;
  return (float)(own + (change > most ? most : change < -most ? -most : change));
}

static double half_of_pair(double pair, bool second) {
  const int both = (int)pair;
  return (double)(second ? both % TEGU_PAIR_BASE : both / TEGU_PAIR_BASE) / TEGU_PAIR_ONE - 1;
}

static float facing_of_gradients(const double *pairs, const double at[3]) {
  double toward[8], size[8];
  for (int corner = 0; corner < 8; corner++) {
    size[corner] = half_of_pair(pairs[corner], true) + 0.25 / TEGU_PAIR_ONE; // never zero
    toward[corner] = size[corner] * half_of_pair(pairs[corner], false);
  }
  return (float)(tegu_blend_corners(toward, 3, at) / tegu_blend_corners(size, 3, at));
}

static TeguVertex vertex_at(const Tracer *tracer, const double at[3]) {
  const TeguFigure *figure = tracer->figure;
  const TeguFigureCell *cell = &tracer->cell;
  TeguVertex vertex = {.facing = tracer->facing};
  for (int axis = 0; axis < figure->dimensions; axis++)
    vertex.at[axis] = cell->centre[axis] + at[axis] * tracer->spread * cell->width;
  if (figure->layer.ramp)
    vertex.tint[0] = place_on_ramp(tracer, at);
  else
    tegu_tint(&vertex, tracer->colour);
  if (cell->parts[TEGU_BENDS]) {
    double normal[3] = {0, 0, -cell->width / cell->leaves};
    find_gradient(tracer, at, normal);
    vertex.facing = tegu_facing(figure->light, normal);
  }
  if (cell->parts[TEGU_GRADIENTS])
    vertex.facing = facing_of_gradients(cell->parts[TEGU_GRADIENTS], at);
  if (cell->parts[TEGU_SHADE])
    vertex.facing = smoothed_facing(tracer, at);
  if (figure->style.kind == TEGU_RELIEF)
    vertex.at[2] = relief_height(cell, at);
  return vertex;
}

static void draw_fan(const Tracer *tracer, const TeguOutline *outline, const TeguVertex *rim) {
  double middle[3] = {0};
  float facing = 0;
  for (int at = 0; at < outline->count; at++) {
    for (int axis = 0; axis < 3; axis++)
      middle[axis] += outline->points[at][axis] / outline->count;
    facing += rim[at].facing / (float)outline->count;
  }
  TeguVertex hub = vertex_at(tracer, middle);
  if (tracer->cell.parts[TEGU_GRADIENTS]) // the middle lies off the level set, where they differ
    hub.facing = facing;
  for (int at = 0, before = outline->count - 1; at < outline->count; before = at++)
    tracer->pen->draw(tracer->pen, (TeguVertex[]){hub, rim[before], rim[at]}, 3);
}

// With `only_cuts`, the lines along the cell's own sides are left out.
static void draw_outline(const Tracer *tracer, const TeguOutline *outline, bool only_cuts) {
  const int count = outline->count;
  if (count < 3)
    return;
  TeguVertex rim[TEGU_MOST_VERTICES];
  for (int at = 0; at < count; at++)
    rim[at] = vertex_at(tracer, outline->points[at]);
  const bool varies = tracer->figure->layer.ramp || tracer->cell.parts[TEGU_BENDS] ||
                      tracer->cell.parts[TEGU_GRADIENTS];
  if (tracer->figure->style.outlined) {
    for (int at = 0, before = count - 1; at < count; before = at++)
      if (!only_cuts || (outline->on_edge[before] && outline->on_edge[at]))
        tracer->pen->draw(tracer->pen, (TeguVertex[]){rim[before], rim[at]}, 2);
  } else if (varies && count > 3 && tracer->cell.leaves == 1)
    draw_fan(tracer, outline, rim);
  else
    tracer->pen->draw(tracer->pen, rim, count);
}

// ---- The kinds of figure ------------------------------------------------------------------------

static void draw_cuts(const Tracer *tracer, const double *corners) {
  TeguOutline outlines[TEGU_MOST_SHEETS];
  if (tracer->figure->dimensions == 2) {
    tegu_cut_square(corners, outlines);
    draw_outline(tracer, outlines, tracer->figure->style.kind != TEGU_CELLS);
    return;
  }
  const int count = tegu_cut_cube(corners, outlines);
  for (int at = 0; at < count; at++)
    draw_outline(tracer, &outlines[at], false);
}

static double side_sign(const TeguFigure *figure) {
  return figure->style.side < 0 ? -1 : 1;
}

// The inside is where normal.x < intercept.
static void draw_plane(Tracer *tracer, const double *normal, double intercept) {
  const int dimensions = tracer->figure->dimensions;
  double corners[8] = {0};
  for (int corner = 0; corner < 1 << dimensions; corner++) {
    double height = 0;
    for (int axis = 0; axis < dimensions; axis++)
      height += normal[axis] * tegu_corner_place(corner, axis);
    corners[corner] = side_sign(tracer->figure) * (intercept - tracer->spread * height);
  }
  if (dimensions == 3)
    tracer->facing = tegu_facing(tracer->figure->light, normal);
  draw_cuts(tracer, corners);
}

static void draw_facet(Tracer *tracer) {
  double plane[4];
  for (int at = 0; at < 4; at++)
    plane[at] = half_of_pair(tracer->cell.parts[TEGU_SHAPE][at / 2], at % 2);
  tracer->spread = tracer->figure->dimensions == 3 ? tracer->figure->style.larger : 1;
  draw_plane(tracer, plane, plane[3]);
}

static void draw_cell(Tracer *tracer) {
  if (tracer->figure->dimensions == 2) {
    draw_cuts(tracer, (double[]){1, 1, 1, 1});
    return;
  }
  const TeguSlice *slice = &tracer->figure->style.slice;
  const double plane[4] = {slice->n.x, slice->n.y, slice->n.z, -slice->alpha};
  draw_plane(tracer, plane, -tegu_row_times_point(plane, tracer->cell.centre) / tracer->cell.width);
}

static void draw_level_sets(const Tracer *tracer) {
  const TeguFigureStyle *style = &tracer->figure->style;
  for (int level = 0; level < style->level_count; level++) {
    double corners[8] = {0};
    for (int corner = 0; corner < 1 << tracer->figure->dimensions; corner++)
      corners[corner] = side_sign(tracer->figure) * (tracer->cell.parts[TEGU_SHAPE][corner] -
                                                     (style->first + level * style->step));
    draw_cuts(tracer, corners);
  }
}

void tegu_figure_trace(const TeguLayer *layer, size_t item, TeguPen *pen) {
  const TeguFigure *figure = (const TeguFigure *)layer;
  Tracer tracer = {figure, tegu_figure_cell(figure, item), pen,
                   1,      (float)figure->light[2],        figure->colour};
  const double *paint = tracer.cell.parts[TEGU_PAINT];
  if (paint && !layer->ramp)
    tracer.colour =
        tegu_colour(figure->palette.map[0], *paint, figure->palette.low, figure->palette.high);
  switch (figure->style.kind) {
  case TEGU_RELIEF:
    tracer.spread = relief_spread(&tracer.cell);
    draw_cell(&tracer);
    break;
  case TEGU_CELLS:
    draw_cell(&tracer);
    break;
  case TEGU_FACETS:
    draw_facet(&tracer);
    break;
  case TEGU_LEVEL_SETS:
    draw_level_sets(&tracer);
    break;
  }
}
