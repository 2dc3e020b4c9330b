// Values that a thread loads from memory ahead of the phases that read them.
#include "gpu/render/places.h"

#include <string.h>

// Rows of a strip are adjacent in memory, and so share a column, unless the indices wrap.
static TeguColumn column_key(const TeguTile *tile, int item, int variable, const int offset[3]) {
  int shared = tile->wrapping & 1 || tile->dimension == 1 ? 0 : offset[0];
  int row = tegu_first_row(tile, item) + shared;
  return (TeguColumn){variable, {offset[0] - shared, offset[1], offset[2]}, row, row, item};
}

static TeguColumn *find_column(const TeguTileWriter *writer, const TeguColumn *key) {
  for (TeguColumn *at = writer->columns; at < writer->columns + writer->column_count; at++)
    if (at->variable == key->variable && !memcmp(at->offset, key->offset, sizeof key->offset))
      return at;
  return NULL;
}

static void want_column(TeguTileWriter *writer, int item, TeguTap read) {
  const TeguItem *at = &writer->tile->items[item];
  if (at->traits->body->slots[read.slot].anchor != TEGU_FROM_POINT ||
      tegu_sees_resident(writer->tile, item, read.slot) ||
      !writer->tile->variables[at->variables[read.slot]].from_memory)
    return;
  TeguColumn key = column_key(writer->tile, item, at->variables[read.slot], read.offset);
  TeguColumn *column = find_column(writer, &key);
  if (column) {
    column->low = tegu_least(column->low, key.low);
    column->high = tegu_most(column->high, key.high);
    return;
  }
  writer->columns = tegu_reallocate(writer->columns, (size_t)writer->column_count + 1, sizeof key);
  writer->columns[writer->column_count++] = key;
}

void tegu_find_columns(TeguTileWriter *writer) {
  const TeguTile *tile = writer->tile;
  for (int n = 0; !tile->shape.for_host && n < tile->count; n++) {
    const TeguItem *item = &tile->items[n];
    const TeguBody *body = item->traits->body;
    for (int part = 0; tegu_loads_ahead(item) && part < body->part_count; part++) {
      for (int slot = 0; item->needs[part].live && slot < body->slot_count; slot++)
        if (item->traits->uses[part][slot].cell && item->traits->uses[part][slot].reads)
          want_column(writer, n, (TeguTap){.slot = slot});
      for (int tap = 0; item->needs[part].live && tap < body->tap_count; tap++)
        if (item->traits->taps[part][tap])
          want_column(writer, n, body->taps[tap]);
    }
  }
}

static void add_column(TeguTileWriter *writer, const char *macro, int n) {
  const TeguColumn *column = &writer->columns[n];
  tegu_text_add(&writer->out, "%s(tg_column%d, %d, (%d), (%d), %d, %d, %d", macro, n,
                column->variable, column->low, column->high, column->offset[0], column->offset[1],
                column->offset[2]);
  // In 2D, loading a value early brings its neighbours into the cache.
  const TeguTile *tile = writer->tile;
  bool early = tile->shape.early && (tile->dimension == 3 || !column->offset[1]);
  if (tile->shape.marches)
    tegu_text_add(&writer->out, ", %d", early ? tile->shape.rows : 0);
  tegu_text_add(&writer->out, ")\n");
}

void tegu_start_columns(TeguTileWriter *writer) {
  for (int n = 0; n < writer->column_count; n++)
    add_column(writer, "TG_START_COLUMN", n);
}

void tegu_load_columns(TeguTileWriter *writer, int item) {
  for (int n = 0; n < writer->column_count; n++)
    if (writer->columns[n].first_item == item)
      add_column(writer, writer->tile->shape.marches ? "TG_ADVANCE_COLUMN" : "TG_COLUMN", n);
}

bool tegu_add_from_column(TeguTileWriter *writer, int item, int variable, const int offset[3]) {
  TeguColumn key = column_key(writer->tile, item, variable, offset);
  const TeguColumn *column = find_column(writer, &key);
  if (!column || column->first_item > item || key.low < column->low || key.high > column->high)
    return false;
  tegu_text_add(&writer->out, "TG_%s(tg_column%d, tg_r + %d)", writer->in_pairs ? "PICK" : "AT",
                (int)(column - writer->columns),
                key.low - tegu_first_row(writer->tile, item) - column->low);
  return true;
}
