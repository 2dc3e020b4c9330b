// Which variable each plane of shared memory holds, and the barriers between their uses.
#include "gpu/render/places.h"

#include "gpu/plan/march.h"

#include <stdlib.h>

int tegu_plane_of(const TeguTileWriter *writer, int variable) {
  for (int n = 0; n < writer->tile->planes; n++)
    if (writer->planes[n].variable == variable)
      return n;
  return -1;
}

void tegu_add_plane(TeguText *out, const TeguTileWriter *writer, int plane) {
  tegu_text_add(out, "TG_PLANE(%d, %d)", plane, writer->planes[plane].rows.low);
}

static bool item_needs_plane(const TeguTile *tile, int item, int variable) {
  const TeguItem *at = &tile->items[item];
  for (int slot = 0; slot < at->traits->body->slot_count; slot++)
    if (at->variables[slot] == variable && tegu_needs_plane(tile, &tile->shape, item, slot))
      return true;
  return false;
}

static bool run_needs_plane(const TeguTile *tile, const TeguItem *run, int variable) {
  for (int n = run->first; n < run->end; n++)
    if (item_needs_plane(tile, n, variable))
      return true;
  return false;
}

// The `rows` of a plane that serves the run.
static TeguRows rows_needed(const TeguTile *tile, const TeguItem *run, int variable) {
  if (!tile->shape.marches)
    return (TeguRows){0, 0};
  int first = tegu_first_row(tile, run->first);
  TeguRows sideways = tegu_sideways_rows(run, variable);
  return (TeguRows){first + sideways.low, first + sideways.high};
}

// Whether a later loop will read the variable's present values from a plane.
static bool wanted_from(const TeguTile *tile, int first, int variable) {
  for (int n = first; n < tile->count; n++) {
    if (tegu_is_fill(tile->items[n].traits))
      continue;
    if (item_needs_plane(tile, n, variable))
      return true;
    if (tegu_run_writes(tile, n, variable))
      return false;
  }
  return false;
}

static void drop_planes_with_other_rows(TeguTileWriter *writer, const TeguItem *run) {
  for (TeguPlane *plane = writer->planes; plane < writer->planes + writer->tile->planes; plane++) {
    if (plane->variable < 0 || !writer->tile->shape.marches)
      continue;
    TeguRows rows = rows_needed(writer->tile, run, plane->variable);
    bool lacks_rows = rows.low < plane->rows.low || rows.high > plane->rows.high;
    if (lacks_rows && run_needs_plane(writer->tile, run, plane->variable))
      plane->variable = -1;
  }
}

static int free_plane(const TeguTileWriter *writer, const TeguItem *run) {
  int best = 0, lowest = INT_MAX;
  for (int n = 0; n < writer->tile->planes; n++) {
    const TeguPlane *plane = &writer->planes[n];
    if (plane->variable >= 0 && run_needs_plane(writer->tile, run, plane->variable))
      continue;
    bool wanted = plane->variable >= 0 && wanted_from(writer->tile, run->end, plane->variable);
    if (2 * wanted + plane->busy < lowest)
      lowest = 2 * wanted + plane->busy, best = n;
  }
  return best;
}

// In a block that only some tiles run, a barrier proves nothing about the others.
static void add_barrier(TeguTileWriter *writer, bool in_all_tiles) {
  tegu_text_add(&writer->out, "TG_BARRIER;\n");
  for (int n = 0; in_all_tiles && n < writer->tile->planes; n++)
    writer->planes[n].busy = false;
  writer->waited |= in_all_tiles;
}

// Copies with the same rows share a loop, which is left open.
static void add_copy(TeguText *out, const TeguTileWriter *writer, int n, TeguRows *open) {
  const TeguPlane *plane = &writer->planes[n];
  if (open->low != plane->rows.low || open->high != plane->rows.high) {
    if (out->chars)
      tegu_text_add(out, " }\n");
    if (writer->tile->shape.marches)
      tegu_text_add(out, "TG_EACH_ROW(%d, %d + TG_STEP)", plane->rows.low, plane->rows.high);
    else
      tegu_text_add(out, "TG_EVERY_POINT");
    tegu_text_add(out, " { TG_PLACE;");
    *open = plane->rows;
  }
  tegu_text_add(out, " TG_NEAR(");
  tegu_add_plane(out, writer, n);
  tegu_text_add(out, ", 0, 0, 0) = TG_AT(tg_v%d, tg_r);", plane->variable);
}

// Publishes the variables that all tiles, or else only those at a side, need. Returns their number.
static int publish_missing(TeguTileWriter *writer, const TeguItem *run, bool in_all_tiles) {
  const TeguTile *tile = writer->tile;
  TeguText copies = {0};
  TeguRows open = TEGU_NO_ROWS;
  bool must_wait = false;
  int count = 0;
  for (int variable = 0; variable < tile->variable_count; variable++) {
    if (tegu_plane_of(writer, variable) >= 0 || !run_needs_plane(tile, run, variable) ||
        (in_all_tiles && tegu_is_fill(run->traits) && !wanted_from(tile, run->end, variable)))
      continue;
    int plane = free_plane(writer, run);
    must_wait |= writer->planes[plane].busy;
    writer->planes[plane].variable = variable;
    writer->planes[plane].rows = rows_needed(tile, run, variable);
    writer->planes[plane].early |= !writer->waited;
    add_copy(&copies, writer, plane, &open);
    count++;
  }
  if (must_wait)
    add_barrier(writer, in_all_tiles);
  if (count)
    tegu_text_add(&writer->out, "%s }\n", copies.chars);
  free(copies.chars);
  return count;
}

static bool run_has_planes(const TeguTileWriter *writer, const TeguItem *run) {
  for (int n = 0; n < writer->tile->planes; n++)
    if (writer->planes[n].variable >= 0 &&
        run_needs_plane(writer->tile, run, writer->planes[n].variable))
      return true;
  return false;
}

void tegu_publish(TeguTileWriter *writer, int item) {
  const TeguItem *run = &writer->tile->items[item];
  drop_planes_with_other_rows(writer, run);
  bool waited = publish_missing(writer, run, true);
  if (waited)
    add_barrier(writer, true);
  if (!tegu_is_fill(run->traits))
    return;
  tegu_text_add(&writer->out, "if (tg_at_side) {\n");
  if (publish_missing(writer, run, false) || (!waited && run_has_planes(writer, run)))
    add_barrier(writer, false);
}

void tegu_finish_fills(TeguTileWriter *writer, int item) {
  const TeguTile *tile = writer->tile;
  const TeguItem *run = &tile->items[item];
  for (int n = 0; n < tile->planes; n++) {
    int variable = writer->planes[n].variable;
    if (variable < 0 || !run_needs_plane(tile, run, variable))
      continue;
    if (tegu_run_writes(tile, item, variable)) {
      tegu_text_add(&writer->out, "TG_EVERY_POINT { TG_PLACE; TG_AT(tg_v%d, tg_r) = TG_NEAR(",
                    variable);
      tegu_add_plane(&writer->out, writer, n);
      tegu_text_add(&writer->out, ", 0, 0, 0); }\n");
    }
    if (!wanted_from(tile, run->end, variable))
      writer->planes[n].variable = -1;
  }
  tegu_text_add(&writer->out, "}\n");
}

void tegu_finish_loop(TeguTileWriter *writer, int item) {
  const TeguTile *tile = writer->tile;
  for (TeguPlane *plane = writer->planes; plane < writer->planes + tile->planes; plane++) {
    if (plane->variable < 0)
      continue;
    plane->busy |= item_needs_plane(tile, item, plane->variable);
    if (tegu_run_writes(tile, item, plane->variable))
      plane->variable = -1;
  }
}

void tegu_finish_stride(TeguTileWriter *writer) {
  for (int n = 0; n < writer->tile->planes; n++)
    if (writer->planes[n].busy && writer->planes[n].early)
      add_barrier(writer, true);
}
