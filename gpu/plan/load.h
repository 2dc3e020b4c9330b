// What a tiled kernel does at each point, whatever its shape.
#ifndef TEGU_GPU_PLAN_LOAD_H
#define TEGU_GPU_PLAN_LOAD_H

#include "gpu/plan/tile.h"

typedef struct {
  double instructions;
  double coloured;      // of those, the ones that two rows can share
  double code;          // instructions in the source, whether they run or not
  double reads, writes; // reals, to and from memory
  int heaviest;         // the weight of the heaviest phase
  int held;             // the most values that a point keeps from one phase to another
  int columns;          // that are loaded ahead
  int loose;            // the most other values that a phase loads whatever its data
  int late_parts;       // that load each value only where they use it
  int lagging;          // when marching: their rows that wait for a later loop
  int exchanges;        // loops that wait for their neighbours
  int fetches;          // loops that wait for memory
  int fill_runs, fills, loops;
} TeguLoad;

TeguLoad tegu_tile_load(const TeguTile *tile);
// The fewest planes that the tile needs in this shape.
int tegu_fewest_planes(const TeguTile *tile, const TeguShape *shape);

#endif
