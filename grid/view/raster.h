// Painting on one tile of a picture. Each sample keeps the nearest thing that covers it, and of two
// that are equally near, the first.
#ifndef TEGU_GRID_VIEW_RASTER_H
#define TEGU_GRID_VIEW_RASTER_H

#include <stdint.h>

// Samples along a side: whole pixels for 1 to 4 samples each, and few enough to stay in a cache.
enum { TEGU_TILE_SIDE = 192 };

typedef struct {
  int left, top;                                  // of its first sample in the picture
  int samples;                                    // along the side of a pixel
  float nearness[TEGU_TILE_SIDE][TEGU_TILE_SIDE]; // 0 where nothing is
  uint32_t colour[TEGU_TILE_SIDE][TEGU_TILE_SIDE];
} TeguCanvasTile;

// A vertex in the picture: x and y count samples from its top left corner. Nearness is positive,
// and linear across a flat polygon.
typedef struct {
  double x, y, nearness;
  float facing, tint[3]; // as in a TeguVertex
} TeguSpot;

// `ramp` is that of a layer, or NULL. A polygon is flat and convex.
void tegu_paint_polygon(TeguCanvasTile *tile, const TeguSpot *spots, int count,
                        const uint32_t *ramp);
// These two take the colour of their first spot, and are not shaded.
void tegu_paint_line(TeguCanvasTile *tile, const TeguSpot ends[2], double width);
void tegu_paint_disc(TeguCanvasTile *tile, const TeguSpot *centre, double radius);

#endif
