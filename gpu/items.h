// Runs of a body over a list of items, such as particles, which are not cells of any grid.
//
// `point_i` is the number of the item. A slot with TEGU_FROM_POINT is a column, which has a value
// for each item. A slot with TEGU_FROM_ORIGIN is a field, and is only read.
#ifndef TEGU_GPU_ITEMS_H
#define TEGU_GPU_ITEMS_H

#include "gpu/sparse.h"

// A field of a uniform grid is a buffer. Columns, and the fields of a tree, are arrays.
typedef struct TeguItemSlot {
  TeguBuffer *buffer;
  TeguArray *array;
} TeguItemSlot;

// How a kernel finds the cells of a tree. The text has the names of gpu/sparse/pass.inc. It defines
// the type tg_mesh, and for each name `mesh_NAME` of gpu/body.h a function tg_mesh_NAME, whose
// first argument points to a tg_mesh.
typedef struct TeguCellFinder {
  const char *text; // static
  const void *mesh;
  size_t bytes;
  int64_t layer_stride; // of the fields
} TeguCellFinder;

typedef struct {
  const TeguBody *body;
  int dimension, count;
  const TeguItemSlot *slots;
  const TeguCellFinder *finder; // NULL on a uniform grid
  const TeguNumber *numbers;
  const TeguResult *results;
} TeguItemRun;

// Launches all that is queued, and then this run. It does not wait for the device.
void tegu_launch_items(const TeguItemRun *run);

#endif
