#include "grid/view/figure.h"

#include "grid/mesh.h"
#include "grid/view/easel.h"
#include "grid/view/font.h"
#include "grid/view/shapes.h"

#include <math.h>
#include <stdlib.h>

static void empty(TeguLayer *layer) {
  TeguFigure *figure = (TeguFigure *)layer;
  free(figure->points);
  for (int part = 0; part < TEGU_FIGURE_PARTS; part++)
    free(figure->parts[part].values);
}

TeguFigure *tegu_figure_new(const TeguFigureStyle *style, const TeguPalette *palette) {
  TeguFigure *figure = tegu_allocate(1, sizeof *figure);
  figure->layer.bounds = tegu_figure_bounds, figure->layer.trace = tegu_figure_trace;
  figure->layer.empty = empty;
  tegu_easel_dress(&figure->layer);
  tegu_easel_light(figure->light);
  figure->style = *style;
  figure->colour = tegu_pack_colour(style->colour);
  if (palette)
    figure->palette = *palette;
  figure->dimensions = tegu_program.dimensions, figure->ghosts = tegu_program.ghosts;
  for (int axis = 0; axis < 3; axis++)
    figure->origin[axis] = *tegu_program.origin[axis];
  figure->size = *tegu_program.size;
  return figure;
}

void tegu_figure_take(TeguFigure *figure, TeguFigurePart part, scalar chosen,
                      const scalar *fields) {
  TeguFigureRows *rows = &figure->parts[part];
  scalar wanted[8 + 2];
  for (; fields && fields[rows->columns].i >= 0; rows->columns++)
    wanted[rows->columns] = fields[rows->columns];
  rows->stride = rows->columns;
  if (figure->dimensions == 2 && !figure->with_chosen)
    wanted[rows->stride++] = chosen, figure->with_chosen = rows;
  wanted[rows->stride].i = -1;
  const TeguSelection selection = tegu_select_leaves(chosen, wanted);
  rows->values = selection.values;
  figure->layer.count = selection.count;
  figure->layer.bytes += selection.count * (rows->stride * sizeof(double) +
                                            (figure->points ? 0 : sizeof *figure->points));
  free(figure->points);
  figure->points = selection.points;
}

void tegu_figure_show(TeguFigure *figure) {
  if (figure->parts[TEGU_PAINT].columns > 1) {
    figure->layer.ramp = tegu_allocate(TEGU_RAMP_COLOURS, sizeof *figure->layer.ramp);
    for (int at = 0; at < TEGU_RAMP_COLOURS; at++)
      figure->layer.ramp[at] = tegu_colour(figure->palette.map[0], at, 0, TEGU_RAMP_COLOURS - 1);
  }
  tegu_easel_add(&figure->layer);
}

// ---- Marks: an arrow or a number in each cell ---------------------------------------------------

static coord sum(coord a, double weight, coord b) {
  return (coord){a.x + weight * b.x, a.y + weight * b.y, a.z + weight * b.z};
}

static coord cross(coord a, coord b) {
  return (coord){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// `mark` gets the middle of each cell. In three dimensions that is the point of the slice which is
// nearest to the centre, and only the cells that hold their point are marked.
static void mark_cells(scalar chosen, const scalar *fields, TeguSlice slice, double scale,
                       void (*mark)(const TeguFigureCell *cell, coord middle, coord n,
                                    double scale)) {
  TeguFigure *figure = tegu_figure_new(&(TeguFigureStyle){.kind = TEGU_CELLS}, NULL);
  tegu_figure_take(figure, TEGU_SHAPE, chosen, fields);
  const coord n = figure->dimensions == 3 ? slice.n : (coord){0, 0, 1};
  const double alpha = figure->dimensions == 3 ? slice.alpha : 0;
  for (size_t item = 0; item < figure->layer.count; item++) {
    const TeguFigureCell cell = tegu_figure_cell(figure, item);
    const coord centre = {cell.centre[0], cell.centre[1], cell.centre[2]};
    const double gap = alpha - n.x * centre.x - n.y * centre.y - n.z * centre.z;
    if (fabs(gap) * fmax(fabs(n.x), fmax(fabs(n.y), fabs(n.z))) <= cell.width / 2)
      mark(&cell, sum(centre, gap, n), n, scale);
  }
  tegu_layer_free(&figure->layer);
}

static void draw_arrow(const TeguFigureCell *cell, coord tail, coord n, double scale) {
  const double *u = cell->parts[TEGU_SHAPE];
  const coord shaft = {scale * u[0], scale * u[1], tegu_program.dimensions == 3 ? scale * u[2] : 0};
  const coord tip = sum(tail, 1, shaft), neck = sum(tip, -0.2, shaft), aside = cross(n, shaft);
  const coord ends[3] = {tail, sum(neck, 0.1, aside), sum(neck, -0.1, aside)};
  tegu_canvas_begin(TEGU_LINES);
  for (int at = 0; at < 3; at++) {
    tegu_canvas_mapped_vertex(ends[at].x, ends[at].y, ends[at].z);
    tegu_canvas_mapped_vertex(tip.x, tip.y, tip.z);
  }
  tegu_canvas_end();
}

void tegu_show_arrows(scalar chosen, const scalar *components, double scale, TeguSlice slice) {
  mark_cells(chosen, components, slice, scale, draw_arrow);
}

// The number fills `share` of the cell's width, and stands upright if the plane allows.
static void draw_value(const TeguFigureCell *cell, coord middle, coord n, double share) {
  char text[32];
  const int length = snprintf(text, sizeof text, "%g", cell->parts[TEGU_SHAPE][0]);
  const double level = hypot(n.x, n.z), advance = share * cell->width / length;
  const coord right = level > 0 ? (coord){n.z / level, 0, -n.x / level} : (coord){1, 0, 0};
  const coord up = cross(n, right), none = {0};
  if (tegu_camera()->map)
    tegu_camera()->map(&middle);
  const coord start =
      sum(sum(middle, -advance * length / 2, right), -advance * TEGU_CAPITAL_HEIGHT / 2, up);
  tegu_draw_text(text, start, sum(none, advance, right), sum(none, advance, up));
}

void tegu_show_values(scalar chosen, scalar s, TeguSlice slice) {
  mark_cells(chosen, (scalar[]){s, {-1}}, slice, 0.8, draw_value);
}
