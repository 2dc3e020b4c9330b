// Databases of heights at scattered points, and their means over rectangles.
#ifndef TEGU_GRID_TERRAIN_TERRAIN_H
#define TEGU_GRID_TERRAIN_TERRAIN_H

typedef struct TeguTerrain TeguTerrain;

typedef struct {
  double low[2], high[2];
} TeguRectangle;

// Start from {0}. Each sample stands for a square around it, and weighs its overlap with the
// rectangle.
typedef struct {
  double weight, weighted_height;
  double lowest, highest; // if `weight` is positive
  double samples;         // an estimate, where whole nodes were counted
} TeguRelief;

// Opens NAME.kdt, NAME.sum and NAME.pts, and returns a list of it and `others`, which may be NULL.
// A leading `~` is the home folder. Fatal if a file cannot be read or is not what it should be.
TeguTerrain *tegu_terrain_open(const char *name, TeguTerrain *others);
void tegu_terrain_close(TeguTerrain *list);
// Sums over all databases of the list. Several threads may call it at once. Fatal on damage.
TeguRelief tegu_terrain_relief(const TeguTerrain *list, TeguRectangle rectangle);

#endif
