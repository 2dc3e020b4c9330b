// The columns of lists, and moves of some of their items. On a device those are passes.
#include "grid/items.h"

#include "gpu/sparse.h"
#include "grid/program.h"

#include <stdlib.h>
#include <string.h>

// Steps of a loop over the items must not overflow an int.
enum { MOST_ITEMS = 2000000000 };

static size_t width_of(const TeguItems *items, int column) {
  return column < items->real_count ? tegu_program.real_size : sizeof(int);
}

// ---- Passes -------------------------------------------------------------------------------------

// For each n below `count`, it copies a word from place from_places[n] to place to_places[n]. A
// list that is NULL stands for n itself, and a source that is NULL for zeros.
#define MOVE                                                                                       \
  const void *from;                                                                                \
  void *to;                                                                                        \
  const int *from_places, *to_places;                                                              \
  int count, width, blocks, unused;
#define TEXT_OF(...) #__VA_ARGS__
#define ARGUMENTS(members) "typedef struct {" TEXT_OF(members) "} tg_arguments;\n"

typedef struct {
  MOVE
} Move;

static TeguPass moving = {
    "move_items", 1,
    ARGUMENTS(
        MOVE) "TG_KERNEL {\nTG_ENTER;\nTG_EACH(n, 0, tg_args.count, tg_args.blocks) {\n"
              "const int from = tg_args.from_places ? tg_args.from_places[n] : n;\n"
              "const int to = tg_args.to_places ? tg_args.to_places[n] : n;\n"
              "if (tg_args.width == 8)\n"
              "  ((long long *)tg_args.to)[to] =\n"
              "    tg_args.from ? ((const long long *)tg_args.from)[from] : 0;\n"
              "else\n"
              "  ((int *)tg_args.to)[to] = tg_args.from ? ((const int *)tg_args.from)[from] : 0;\n"
              "}\n}\n",
    NULL};

// It lists the places of the ints that are not zero from to[1] on, and counts them in to[0].
static TeguPass listing = {
    "list_items", 1,
    ARGUMENTS(MOVE) "TG_KERNEL {\nTG_ENTER;\nint *const list = (int *)tg_args.to;\n"
                    "TG_EACH(n, 0, tg_args.count, tg_args.blocks)\n"
                    "  if (((const int *)tg_args.from)[n]) list[1 + tg_add(list, 1)] = n;\n}\n",
    NULL};

static void launch(TeguPass *pass, Move move) {
  move.blocks = tegu_blocks_for(move.count);
  tegu_enqueue_pass(pass, move.blocks, &move, sizeof move);
}

static void move_words(Move move) {
  if (tegu_program.device && move.count > 0)
    launch(&moving, move);
  for (int n = 0; !tegu_program.device && n < move.count; n++) {
    char *to = (char *)move.to + (size_t)move.width * (move.to_places ? move.to_places[n] : n);
    const size_t from = (size_t)move.width * (move.from_places ? move.from_places[n] : n);
    if (move.from)
      memcpy(to, (const char *)move.from + from, (size_t)move.width);
    else
      memset(to, 0, (size_t)move.width);
  }
}

// Sizes are powers of two, so that the device's memory can be used again.
static TeguArray *new_scratch(size_t bytes) {
  size_t rounded = 256;
  while (rounded < bytes)
    rounded *= 2;
  return tegu_array_new(rounded, "some items");
}

static TeguArray *new_places(const int *indices, int count) {
  TeguArray *places = new_scratch((size_t)count * sizeof *indices);
  memcpy(tegu_array_host(places, TEGU_WRITE), indices, (size_t)count * sizeof *indices);
  return places;
}

// ---- Lists --------------------------------------------------------------------------------------

static TeguArray *new_column(const TeguItems *items, int column, int room) {
  TeguArray *array = tegu_array_new((size_t)room * width_of(items, column), "a list of points");
  array->holds_ints = column >= items->real_count;
  return array;
}

TeguItems *tegu_items_new(int real_count, int int_count) {
  if (real_count < 0 || int_count < 0 || real_count > TEGU_MOST_COLUMNS ||
      int_count > TEGU_MOST_COLUMNS)
    tegu_fatal("a list of points cannot have %d numbers for each: the limit is %d",
               real_count + int_count, TEGU_MOST_COLUMNS);
  TeguItems *items = tegu_allocate(1, sizeof *items);
  const size_t length = (size_t)real_count + (size_t)int_count + 1;
  *items = (TeguItems){0,
                       1,
                       real_count,
                       int_count,
                       tegu_allocate(length, sizeof(TeguArray *)),
                       tegu_allocate(length, sizeof(bool)),
                       tegu_allocate(length, sizeof(void *))};
  for (int column = 0; column < tegu_row_length(items); column++)
    items->columns[column] = new_column(items, column, items->room);
  return items;
}

void tegu_items_free(TeguItems *items) {
  if (!items)
    return;
  for (int column = 0; column < tegu_row_length(items); column++)
    tegu_array_release(items->columns[column]);
  free(items->columns);
  free(items->written);
  free(items->on_host);
  free(items);
}

static void make_room(TeguItems *items, int room) {
  for (int column = 0; column < tegu_row_length(items); column++) {
    TeguArray *old = items->columns[column], *grown = new_column(items, column, room);
    if (items->count > 0)
      move_words((Move){tegu_array_device(old, TEGU_READ), tegu_array_device(grown, TEGU_WRITE),
                        .count = items->count, .width = (int)width_of(items, column)});
    tegu_array_release(old);
    items->columns[column] = grown;
  }
  items->room = room;
}

// The places beyond the last item are kept at zero.
static void clear_from(TeguItems *items, int first) {
  for (int column = 0; column < tegu_row_length(items); column++) {
    const size_t width = width_of(items, column);
    char *values = tegu_array_device(items->columns[column], TEGU_WRITE);
    move_words((Move){NULL, values + width * (size_t)first, .count = items->count - first,
                      .width = (int)width});
  }
}

void tegu_items_resize(TeguItems *items, int64_t count) {
  if (count < 0 || count > MOST_ITEMS)
    tegu_fatal("a rank cannot hold a list of %lld points: the limit is %d", (long long)count,
               MOST_ITEMS);
  const int64_t roomy = items->count > 0 ? count + count / 4 : count;
  if (count > items->room)
    make_room(items, (int)(roomy < MOST_ITEMS ? roomy : MOST_ITEMS));
  else if (count < items->count)
    clear_from(items, (int)count);
  items->count = (int)count;
}

void *tegu_item_reals(TeguItems *items, int column, TeguIntent intent) {
  return tegu_array_host(items->columns[column], intent);
}

int *tegu_item_ints(TeguItems *items, int column, TeguIntent intent) {
  return tegu_array_host(items->columns[items->real_count + column], intent);
}

// ---- A few items at a time ----------------------------------------------------------------------

static int by_value(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

static int *marked_on_device(TeguArray *marks, int length, int *count) {
  TeguArray *list = new_scratch(((size_t)length + 1) * sizeof(int));
  launch(&listing, (Move){tegu_array_device(marks, TEGU_READ), tegu_array_device(list, TEGU_WRITE),
                          .count = length});
  tegu_array_read(list, 0, sizeof *count, count);
  int *indices = tegu_allocate((size_t)*count + 1, sizeof *indices);
  if (*count > 0)
    tegu_array_read(list, sizeof *count, (size_t)*count * sizeof *indices, indices);
  tegu_array_release(list);
  qsort(indices, (size_t)*count, sizeof *indices, by_value);
  return indices;
}

int *tegu_items_marked(TeguItems *items, int column, int *count) {
  TeguArray *marks = items->columns[items->real_count + column];
  if (tegu_program.device && !marks->readable)
    return marked_on_device(marks, items->count, count);
  const int *values = tegu_array_host(marks, TEGU_READ);
  int *indices = tegu_reallocate(NULL, (size_t)items->count + 1, sizeof *indices);
  *count = 0;
  for (int n = 0; n < items->count; n++)
    if (values[n])
      indices[(*count)++] = n;
  return indices;
}

// Rows travel as columns, each with the room of `count` doubles.
static size_t packed_at(int column, int count) {
  return (size_t)column * (size_t)count * sizeof(double);
}

static TeguHostType type_of(const TeguItems *items, int column) {
  return column >= items->real_count               ? TEGU_HOST_INT
         : tegu_program.real_size == sizeof(float) ? TEGU_HOST_FLOAT
                                                   : TEGU_HOST_DOUBLE;
}

void tegu_items_read(TeguItems *items, const int *indices, int count, double *rows) {
  const int length = tegu_row_length(items);
  if (count == 0)
    return;
  TeguArray *places = new_places(indices, count), *packed = new_scratch(packed_at(length, count));
  for (int column = 0; column < length; column++)
    move_words((Move){tegu_array_device(items->columns[column], TEGU_READ),
                      (char *)tegu_array_device(packed, TEGU_WRITE) + packed_at(column, count),
                      .from_places = tegu_array_device(places, TEGU_READ), .count = count,
                      .width = (int)width_of(items, column)});
  const char *values = tegu_array_host(packed, TEGU_READ);
  for (int column = 0; column < length; column++)
    for (int n = 0; n < count; n++) {
      const TeguNumber number =
          tegu_host_load(values + packed_at(column, count), type_of(items, column), n);
      rows[(size_t)n * length + column] =
          column < items->real_count ? number.real : (double)number.integer;
    }
  tegu_array_release(places);
  tegu_array_release(packed);
}

void tegu_items_write(TeguItems *items, const int *indices, int count, const double *rows) {
  const int length = tegu_row_length(items);
  if (count == 0)
    return;
  TeguArray *places = new_places(indices, count), *packed = new_scratch(packed_at(length, count));
  char *values = tegu_array_host(packed, TEGU_WRITE);
  for (int column = 0; column < length; column++)
    for (int n = 0; n < count; n++) {
      const double value = rows[(size_t)n * length + column];
      tegu_host_store(values + packed_at(column, count), type_of(items, column), n,
                      column < items->real_count ? (TeguNumber){.real = value}
                                                 : (TeguNumber){(int64_t)value});
    }
  for (int column = 0; column < length; column++)
    move_words((Move){(char *)tegu_array_device(packed, TEGU_READ) + packed_at(column, count),
                      tegu_array_device(items->columns[column], TEGU_WRITE),
                      .to_places = tegu_array_device(places, TEGU_READ), .count = count,
                      .width = (int)width_of(items, column)});
  tegu_array_release(places);
  tegu_array_release(packed);
}

void tegu_items_append(TeguItems *items, int count, const double *rows) {
  const int first = items->count;
  tegu_items_resize(items, (int64_t)first + count);
  int *indices = tegu_allocate((size_t)count + 1, sizeof *indices);
  for (int n = 0; n < count; n++)
    indices[n] = first + n;
  tegu_items_write(items, indices, count, rows);
  free(indices);
}

void tegu_items_remove(TeguItems *items, const int *indices, int count) {
  const int kept = items->count - count;
  int gaps = 0, *movers = tegu_allocate((size_t)count + 1, sizeof *movers);
  while (gaps < count && indices[gaps] < kept)
    gaps++;
  for (int item = kept, next_removed = gaps, found = 0; found < gaps; item++)
    if (next_removed < count && indices[next_removed] == item)
      next_removed++;
    else
      movers[found++] = item;
  TeguArray *from = new_places(movers, gaps), *to = new_places(indices, gaps);
  for (int column = 0; gaps > 0 && column < tegu_row_length(items); column++) {
    void *values = tegu_array_device(items->columns[column], TEGU_WRITE);
    move_words((Move){values, values, tegu_array_device(from, TEGU_READ),
                      tegu_array_device(to, TEGU_READ), .count = gaps,
                      .width = (int)width_of(items, column)});
  }
  tegu_array_release(from);
  tegu_array_release(to);
  free(movers);
  tegu_items_resize(items, kept);
}
