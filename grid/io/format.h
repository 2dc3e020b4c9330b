// Basilisk's snapshot format, and a reader that trusts nothing in it. Neither needs a grid.
//
// After the header come `columns` names, each a uint32 length and its bytes, then X0, Y0, Z0 and
// L0, then the cells: root by root, parent before children, x outermost. A cell is uint32 flags
// and `columns` doubles, the first of which counts the cells of its subtree. Tegu may add an
// appendix: see appendix.h.
#ifndef TEGU_GRID_IO_FORMAT_H
#define TEGU_GRID_IO_FORMAT_H

#include "grid/io/together.h"

enum { TEGU_SNAPSHOT_VERSION = 170901, TEGU_LEAF = 2 };
// The flags of the first cell also hold the TeguStage, in bits that Basilisk does not read.
enum { TEGU_STAGE_SHIFT = 8 };

typedef struct {
  double t;
  int64_t columns;
  int32_t step, depth, root_count, version;
  double roots[3]; // 0 in a missing direction, and in all three in older files
} TeguSnapshotHeader;

typedef struct {
  int level, at[3];
} TeguCell;

// Children are numbered as they are stored.
TeguCell tegu_child_cell(TeguCell parent, int child, int dimensions);
TeguCell tegu_root_cell(const int roots[3], int64_t root);
// The cells of a subtree that has `depth` full levels below its top.
int64_t tegu_subtree_cells(int depth, int dimensions);

static inline int64_t tegu_record_bytes(int64_t columns) {
  return (int64_t)sizeof(uint32_t) + columns * (int64_t)sizeof(double);
}

typedef struct {
  // Set by the caller.
  TeguSharedFile *file;
  int64_t available; // bytes from the snapshot's start to the file's end
  int dimensions;    // of the program
  bool for_tree;     // the program's mesh is one

  TeguSnapshotHeader header;
  int field_count;
  char **names; // owned; without the column of sizes
  double origin[3], size;
  int roots[3];
  int depth;      // of the deepest leaf
  int shallowest; // and of the shallowest that has been read
  bool uniform;   // all leaves are that deep
  int stage;
  int64_t first_cell, end;
} TeguSnapshot;

// Reads the header and checks one share of the cells, or all those of an adaptive snapshot for a
// uniform grid. `depth` and `shallowest` are of those cells. If it returns false, the file's
// `error` says why. Its memory does not depend on the number of cells.
bool tegu_snapshot_check(TeguSnapshot *snapshot, int share, int share_count);
void tegu_snapshot_free(TeguSnapshot *snapshot);

typedef struct {
  // Whether a cell and its subtree are of use.
  bool (*wants)(const TeguCell *cell, void *data);
  // Called children first. If an adaptive snapshot is read for a uniform grid, a parent's values
  // are their mean.
  void (*take)(const TeguCell *cell, const double *values, bool leaf, void *data);
  void *data;
} TeguCellVisitor;

// For a snapshot that passed the check. Values that are not finite become `nodata`.
bool tegu_snapshot_visit(TeguSnapshot *snapshot, const TeguCellVisitor *visitor);

#endif
