#include "grid/loops/items.h"

#include "base/map.h"
#include "gpu/items.h"
#include "grid/mesh.h"

#include <stdlib.h>

bool tegu_in_item_loop;

static bool is_column(const TeguBinding *binding, int access) {
  return binding->accesses[access].anchor == TEGU_FROM_POINT;
}

// Its place among all the columns of the list.
static int column_of(const TeguSweep *sweep, int access) {
  const TeguItems *items = sweep->items;
  const int number = sweep->with_columns->fields[access] / 2;
  const bool holds_ints = sweep->with_columns->fields[access] % 2;
  if (number >= (holds_ints ? items->int_count : items->real_count))
    tegu_fatal_at(sweep->loop->file, sweep->loop->line,
                  "this loop uses column %d of %s, which its list lacks", number,
                  holds_ints ? "ints" : "reals");
  return holds_ints ? items->real_count + number : number;
}

bool tegu_writes_fields(const TeguBinding *binding) {
  for (int n = 0; n < binding->access_count; n++)
    if (binding->accesses[n].written)
      return true;
  return binding->may_touch_any;
}

typedef struct {
  TeguBinding binding;
  TeguAccess *accesses;
  int *fields, *levels;
} FieldsAlone;

// Bindings are never freed, and each has a fixed number of accesses.
static FieldsAlone *room_for(const TeguBinding *binding) {
  static TeguMap rooms;
  void **place = tegu_map_place(&rooms, &binding, sizeof binding);
  if (!*place) {
    const size_t count = (size_t)binding->access_count + 1;
    FieldsAlone *room = *place = tegu_allocate(1, sizeof *room);
    room->accesses = tegu_allocate(count, sizeof *room->accesses);
    room->fields = tegu_allocate(count, sizeof *room->fields);
    room->levels = tegu_allocate(count, sizeof *room->levels);
  }
  return *place;
}

const TeguBinding *tegu_bind_items(TeguSweep *sweep, unsigned flags) {
  const bool was_in_one = tegu_in_item_loop;
  tegu_in_item_loop = true;
  const TeguBinding *whole = sweep->with_columns =
      tegu_bind(sweep->loop->site, sweep->captures, &sweep->point, flags | TEGU_BIND_ITEMS);
  tegu_in_item_loop = was_in_one;
  for (int column = 0; whole->may_touch_any && column < tegu_row_length(sweep->items); column++)
    sweep->items->written[column] = true;
  FieldsAlone *room = room_for(whole);
  int count = 0;
  for (int n = 0; n < whole->access_count; n++)
    if (!is_column(whole, n)) {
      room->accesses[count] = whole->accesses[n];
      room->fields[count] = whole->fields[n];
      room->levels[count++] = whole->levels[n];
    } else if (whole->accesses[n].written) {
      sweep->items->written[column_of(sweep, n)] = true;
    }
  room->binding = *whole;
  room->binding.accesses = room->accesses;
  room->binding.fields = room->fields;
  room->binding.levels = room->levels;
  room->binding.access_count = count;
  return &room->binding;
}

void tegu_queue_items(const TeguSweep *sweep, const TeguResult *results) {
  const TeguBinding *whole = sweep->with_columns;
  TeguItemSlot fields[whole->access_count + 1], slots[whole->access_count + 1];
  const TeguCellFinder *finder = tegu_mesh->open_to_items(&room_for(whole)->binding, fields);
  for (int n = 0, field = 0; n < whole->access_count; n++)
    slots[n] = is_column(whole, n)
                   ? (TeguItemSlot){.array = sweep->items->columns[column_of(sweep, n)]}
                   : fields[field++];
  tegu_launch_items(&(TeguItemRun){whole->body, tegu_program.dimensions, sweep->items->count, slots,
                                   finder, whole->numbers, results});
}

void tegu_before_host_items(const TeguSweep *sweep) {
  const TeguBinding *whole = sweep->with_columns;
  const TeguItems *items = sweep->items;
  for (int column = 0; column < tegu_row_length(items); column++)
    items->on_host[column] =
        tegu_array_host(items->columns[column], whole->may_touch_any ? TEGU_WRITE : TEGU_READ);
  for (int n = 0; n < whole->access_count; n++)
    if (is_column(whole, n))
      tegu_array_host(items->columns[column_of(sweep, n)],
                      whole->accesses[n].written ? TEGU_WRITE : TEGU_READ);
}
