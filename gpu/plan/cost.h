// The cost model: the microseconds that a kernel would take on a typical level of a scale, or
// HUGE_VAL if its shape cannot hold it.
#ifndef TEGU_GPU_PLAN_COST_H
#define TEGU_GPU_PLAN_COST_H

#include "gpu/plan/load.h"

// A marching kernel and its shell.
enum { TEGU_SHELL, TEGU_INSIDE };
typedef struct {
  TeguTile tiles[2];
  TeguLoad loads[2];
} TeguPair;

double tegu_tiles_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale);
double tegu_pair_time(const TeguPair *pair);
double tegu_host_time(const TeguTile *tile, const TeguLoad *load, TeguScale scale);
double tegu_plain_cost(const TeguTraits *traits, TeguScale scale);

// Blocks that a multiprocessor can hold; 0 if the kernel would spill.
int tegu_resident_blocks(const TeguTile *tile, const TeguLoad *load);
// How many of the `rows` along axis 0 each marching block should take, if `across` lie side by
// side.
int tegu_segment_rows(const TeguTile *marching, int rows, int across);

#endif
