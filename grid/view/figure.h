// Figures: what drawing calls make of the grid's cells. A loop marks the leaves that matter in a
// field, `chosen`, and leaves a few numbers in each. Only those come to the host.
//
// `chosen` is 1 in a leaf that is drawn at its own size. In two dimensions, 1 + m makes a leaf
// stand for its ancestor m levels up.
#ifndef TEGU_GRID_VIEW_FIGURE_H
#define TEGU_GRID_VIEW_FIGURE_H

#include "grid/io/io.h"

// What a loop needs in order to pass over the cells that the picture cannot show.
typedef struct {
  double bounds[6][4]; // a point is seen where each of these is positive: unit normal and offset
  double distance[4];  // gives a point's distance from the eye
  double light[3];     // the unit vector toward the eye
  double finest;       // cells narrower than this, times their distance, are merged
  int maxlevel;        // as in the camera
} TeguSight;

// Cells merge once they are no wider than a pixel.
TeguSight tegu_sight_for_areas(void);
// Cells merge once their diagonal is shorter than this many pixels, or to reach `maxlevel`.
TeguSight tegu_sight_for_marks(double pixels, int maxlevel);

// The plane n.x = alpha, with a unit normal.
typedef struct {
  coord n;
  double alpha;
} TeguSlice;

// It is moved off the cells' faces, so that it cuts a single layer of them. No normal means z.
TeguSlice tegu_slice(coord n, double alpha);

// Two numbers from -1 to 1 travel as one that a float holds exactly, with 12 bits for each.
enum { TEGU_PAIR_ONE = 2047, TEGU_PAIR_BASE = 4096 };

// Each with its shape, which is a row of numbers for each cell.
typedef enum {
  TEGU_CELLS,     // none. In three dimensions, what `slice` cuts from them
  TEGU_RELIEF,    // heights at the corners, and bends
  TEGU_FACETS,    // a plane in a cell of unit size, as two pairs: (n.x, n.y) and (n.z, intercept)
  TEGU_LEVEL_SETS // values at the corners; in three dimensions also gradients or bends
} TeguFigureKind;

typedef struct {
  TeguFigureKind kind;
  bool outlined; // lines are drawn: the rims of cells and 3D facets, or 2D facets and level sets
  int side;      // of a 2D facet or level set that is filled: 1 for the inside, -1 for the outside
  TeguSlice slice;
  double larger;      // 3D facets are cut from a cell this many times as large
  double first, step; // the levels
  int level_count;
  float colour[3]; // without a paint
} TeguFigureStyle;

typedef enum {
  TEGU_SHAPE,
  TEGU_BENDS,     // the second difference of the shape's field along each axis
  TEGU_PAINT,     // one value for the cell, or one for each corner
  TEGU_SHADE,     // at each corner, how squarely the facets around it face the eye, from 0 to 1
  TEGU_GRADIENTS, // at each corner, a pair: the gradient's cosine with the light, and its size
  TEGU_FIGURE_PARTS
} TeguFigurePart;

typedef struct TeguFigure TeguFigure;

// In the canvas's present coordinates and widths. `palette` is NULL if there will be no paint.
TeguFigure *tegu_figure_new(const TeguFigureStyle *style, const TeguPalette *palette);
// All parts of one figure need the same `chosen`, and a figure needs at least one, even if empty.
void tegu_figure_take(TeguFigure *figure, TeguFigurePart part, scalar chosen, const scalar *fields);
// Takes the figure.
void tegu_figure_show(TeguFigure *figure);

// These are drawn at once, with the present pen. `components` is a list of two or three fields.
void tegu_show_arrows(scalar chosen, const scalar *components, double scale, TeguSlice slice);
void tegu_show_values(scalar chosen, scalar s, TeguSlice slice);

#endif
