// Lists of items that are not cells, such as particles or probes, and loops over them. A list has
// columns of reals and columns of ints, which stay on the device between loops. Each rank has its
// own items.
#ifndef TEGU_GRID_ITEMS_H
#define TEGU_GRID_ITEMS_H

#include "grid/loops.h"

typedef struct TeguItems {
  int count, room;
  int real_count, int_count;
  struct TeguArray **columns; // the reals, then the ints
  bool *written;  // by column: each loop that may write one sets this, and nothing clears it
  void **on_host; // the columns, during a loop on the host
} TeguItems;

// The variable of tegu_foreach_item(). include/core/items.h has the functions that take it.
typedef struct {
  int index;
  const TeguItems *list;
} TeguItem;

// Whether the loop that is being bound, or run on the host, is over items.
extern bool tegu_in_item_loop;

// Whether a loop with this binding may write to a field.
bool tegu_writes_fields(const TeguBinding *binding);

TeguItems *tegu_items_new(int real_count, int int_count); // it is empty
void tegu_items_free(TeguItems *items);                   // NULL is ignored
// Items keep their values, and new ones are zero.
void tegu_items_resize(TeguItems *items, int64_t count);

// One column on the host, until the next loop or resize. No other column moves.
void *tegu_item_reals(TeguItems *items, int column, TeguIntent intent);
int *tegu_item_ints(TeguItems *items, int column, TeguIntent intent);

// ---- A few items at a time. Only those cross between the host and the device.
// --------------------

// The items whose int in that column is not zero, in rising order. The caller frees the array.
int *tegu_items_marked(TeguItems *items, int column, int *count);
// A row is the reals of an item and then its ints, all as doubles.
void tegu_items_read(TeguItems *items, const int *indices, int count, double *rows);
void tegu_items_write(TeguItems *items, const int *indices, int count, const double *rows);
void tegu_items_append(TeguItems *items, int count, const double *rows);
// The indices rise. The last items move into the gaps.
void tegu_items_remove(TeguItems *items, const int *indices, int count);

static inline int tegu_row_length(const TeguItems *items) {
  return items->real_count + items->int_count;
}

#endif
