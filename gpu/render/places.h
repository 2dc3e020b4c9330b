// Where a tiled kernel keeps its values, besides each resident variable's registers.
#ifndef TEGU_GPU_RENDER_PLACES_H
#define TEGU_GPU_RENDER_PLACES_H

#include "gpu/render/source.h"

// Values of a variable that is still in memory, loaded for all rows of a thread at once: entry
// `row - low` is that of the row moved by `offset`, for low <= row < rows + high.
typedef struct {
  int variable, offset[3], low, high;
  int first_item;
} TeguColumn;

typedef struct {
  int variable;  // whose present values it holds in every tile, or -1
  TeguRows rows; // when marching, the first rows of the earliest and latest strides that it serves
  bool busy;     // other threads may still be reading it
  bool early;    // it was written before the first barrier
} TeguPlane;

typedef struct {
  TeguText out;
  const TeguTile *tile;
  TeguColumn *columns;
  int column_count;
  TeguPlane *planes;
  bool in_pairs; // of rows, in the phase being written
  bool waited;   // all tiles have passed a barrier
} TeguTileWriter;

// The first row of the thread's strip that an item computes.
static inline int tegu_first_row(const TeguTile *tile, int item) {
  return tile->shape.marches ? tile->march.behind + tile->items[item].lead : 0;
}

void tegu_find_columns(TeguTileWriter *writer);
// Declares the columns of a marching kernel, before its first stride.
void tegu_start_columns(TeguTileWriter *writer);
// Loads the columns that this item is the first to use.
void tegu_load_columns(TeguTileWriter *writer, int item);
// Adds the variable at an offset as a column has it, if one is loaded by this item.
bool tegu_add_from_column(TeguTileWriter *writer, int item, int variable, const int offset[3]);

// Gives a plane to each variable that needs one in the item's run, publishes what is missing, and
// waits for the other threads. For a run of fills it leaves `if (tg_at_side) {` open.
void tegu_publish(TeguTileWriter *writer, int item);
// Closes that block, after taking the filled values back into registers.
void tegu_finish_fills(TeguTileWriter *writer, int item);
// After a loop: its planes have been read, and those that it wrote are out of date.
void tegu_finish_loop(TeguTileWriter *writer, int item);
// Waits, if the next stride could overwrite a plane that is still being read.
void tegu_finish_stride(TeguTileWriter *writer);
// Adds the address that TG_NEAR takes.
void tegu_add_plane(TeguText *out, const TeguTileWriter *writer, int plane);
int tegu_plane_of(const TeguTileWriter *writer, int variable); // or -1

#endif
