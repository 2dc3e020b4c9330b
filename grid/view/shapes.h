// The inside of a figure, and the polygons and lines that each of its cells gives.
#ifndef TEGU_GRID_VIEW_SHAPES_H
#define TEGU_GRID_VIEW_SHAPES_H

#include "grid/mesh.h"
#include "grid/view/figure.h"
#include "grid/view/scene.h"

typedef struct {
  double *values; // owned
  int columns;    // those that were asked for
  int stride;     // one more, in the part that also holds `chosen`
} TeguFigureRows;

struct TeguFigure {
  TeguLayer layer;
  TeguFigureStyle style;
  TeguPalette palette;
  uint32_t colour;
  int dimensions, ghosts;
  double origin[3], size, light[3];
  TeguChosenLeaf *points; // owned
  TeguFigureRows parts[TEGU_FIGURE_PARTS];
  const TeguFigureRows *with_chosen; // NULL in three dimensions
};

// A cell as it is drawn, after merging.
typedef struct {
  double centre[3], width;
  double leaves; // along its side, of the size of the one that stands for it
  const double *parts[TEGU_FIGURE_PARTS];
} TeguFigureCell;

TeguFigureCell tegu_figure_cell(const TeguFigure *figure, size_t item);
// The functions of a figure's layer.
TeguBounds tegu_figure_bounds(const TeguLayer *layer, size_t item);
void tegu_figure_trace(const TeguLayer *layer, size_t item, TeguPen *pen);

#endif
