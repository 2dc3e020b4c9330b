// The three files of a terrain database, as Basilisk and Gerris write them on 64-bit machines, in
// native byte order.
//
// The samples are split in two, again and again, until at most `most_in_leaf` are left. Each split
// is a node, and nodes are numbered depth first.
//   NAME.kdt  a header, then the nodes
//   NAME.sum  for each node, sums over its samples
//   NAME.pts  the samples, leaf after leaf
#ifndef TEGU_GRID_TERRAIN_FORMAT_H
#define TEGU_GRID_TERRAIN_FORMAT_H

#include <stdint.h>

enum { TEGU_KDT_VERSION = 20120405 };
enum { TEGU_KDT_NODES, TEGU_KDT_SUMS, TEGU_KDT_SAMPLES, TEGU_KDT_FILES };

static inline const char *tegu_kdt_suffix(int file) {
  return file == TEGU_KDT_NODES ? ".kdt" : file == TEGU_KDT_SUMS ? ".sum" : ".pts";
}

typedef struct {
  double at[2], height;
} TeguSample;

// A leaf's box reaches half a spacing beyond its samples. A node's holds those of its two parts.
typedef struct {
  struct {
    float low, high;
  } along[2];
} TeguKdtBox;

typedef struct {
  TeguKdtBox box;
  int64_t samples, most_in_leaf;
  int32_t version, unused;
} TeguKdtHeader;

typedef struct {
  TeguKdtBox boxes[2];
  int64_t samples_in_first;
  int32_t nodes_in_first, unused;
} TeguKdtNode;

enum { TEGU_KDT_MOMENTS = 21, TEGU_KDT_HEIGHTS = 14 };

typedef struct {
  double moments[TEGU_KDT_MOMENTS]; // that at TEGU_KDT_HEIGHTS is the sum of the heights
  float lowest, highest;
  float coverage; // the share of the node's box that its leaves' boxes fill
  int32_t samples;
} TeguKdtSums;

_Static_assert(sizeof(TeguKdtHeader) == 40 && sizeof(TeguKdtNode) == 48 &&
                   sizeof(TeguKdtSums) == 184 && sizeof(TeguSample) == 24,
               "the records must have the sizes that they have in the files");

static inline float tegu_kdt_side(TeguKdtBox box, int axis) {
  return box.along[axis].high - box.along[axis].low;
}

static inline float tegu_kdt_area(TeguKdtBox box) {
  return tegu_kdt_side(box, 0) * tegu_kdt_side(box, 1);
}

static inline float tegu_kdt_length(TeguKdtBox box) {
  return tegu_kdt_side(box, tegu_kdt_side(box, 1) > tegu_kdt_side(box, 0));
}

#endif
