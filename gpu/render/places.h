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
  int variable; // whose present values it holds in every tile, or -1
  bool busy;    // other threads may still be reading it
} TeguPlane;

typedef struct {
  TeguText out;
  const TeguTile *tile;
  TeguColumn *columns;
  int column_count;
  TeguPlane *planes;
  bool in_pairs; // of rows, in the phase being written
} TeguTileWriter;

void tegu_find_columns(TeguTileWriter *writer);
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
int tegu_plane_of(const TeguTileWriter *writer, int variable); // or -1

#endif
