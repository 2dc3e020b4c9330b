// Which variable each plane of shared memory holds, and the barriers between their uses.
#include "gpu/render/places.h"

#include <stdlib.h>

int tegu_plane_of(const TeguTileWriter *writer, int variable) {
  for (int n = 0; n < writer->tile->planes; n++)
    if (writer->planes[n].variable == variable)
      return n;
  return -1;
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

static bool item_writes(const TeguItem *item, int variable) {
  for (int slot = 0; item->live && slot < item->traits->body->slot_count; slot++)
    if (item->variables[slot] == variable && item->traits->written[slot])
      return true;
  return false;
}

// Whether a later loop will read the variable's present values from a plane.
static bool wanted_from(const TeguTile *tile, int first, int variable) {
  for (int n = first; n < tile->count; n++) {
    if (tegu_is_fill(tile->items[n].traits))
      continue;
    if (item_needs_plane(tile, n, variable))
      return true;
    if (item_writes(&tile->items[n], variable))
      return false;
  }
  return false;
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
}

// Publishes the variables that all tiles, or else only those at a side, need. Returns their number.
static int publish_missing(TeguTileWriter *writer, const TeguItem *run, bool in_all_tiles) {
  const TeguTile *tile = writer->tile;
  TeguText copies = {0};
  bool must_wait = false;
  int count = 0;
  for (int variable = 0; variable < tile->variable_count; variable++) {
    if (tegu_plane_of(writer, variable) >= 0 || !run_needs_plane(tile, run, variable) ||
        (in_all_tiles && tegu_is_fill(run->traits) && !wanted_from(tile, run->end, variable)))
      continue;
    int plane = free_plane(writer, run);
    must_wait |= writer->planes[plane].busy;
    writer->planes[plane].variable = variable;
    tegu_text_add(&copies, " TG_NEAR(TG_PLANE(%d), 0, 0, 0) = TG_AT(tg_v%d, tg_r);", plane,
                  variable);
    count++;
  }
  if (must_wait)
    add_barrier(writer, in_all_tiles);
  if (count)
    tegu_text_add(&writer->out, "TG_EVERY_POINT { TG_POINT;%s }\n", copies.chars);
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
    bool filled = false;
    for (int fill = run->first; fill < run->end; fill++)
      filled |= item_writes(&tile->items[fill], variable);
    if (filled)
      tegu_text_add(
          &writer->out,
          "TG_EVERY_POINT { TG_POINT; TG_AT(tg_v%d, tg_r) = TG_NEAR(TG_PLANE(%d), 0, 0, 0); }\n",
          variable, n);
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
    if (item_writes(&tile->items[item], plane->variable))
      plane->variable = -1;
  }
}
