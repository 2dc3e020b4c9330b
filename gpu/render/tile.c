// The frame of a tiled kernel: its place on the level, and each variable's load and store.
#include "gpu/render/phase.h"

#include "gpu/plan/march.h"
#include "gpu/plan/parting.h"

#include <stdlib.h>

TEGU_EMBED(tegu_tile_text, "tile.inc");
TEGU_EMBED(tegu_tile_gpu_text, "tile_gpu.inc");
TEGU_EMBED(tegu_tile_host_text, "tile_host.inc");
TEGU_EMBED(tegu_tile_host_own_text, "tile_host_own.inc");
TEGU_EMBED(tegu_tile_host_as_gpu_text, "tile_host_as_gpu.inc");
TEGU_EMBED(tegu_march_text, "march.inc");
TEGU_EMBED(tegu_hollow_text, "hollow.inc");

static void add_rows(TeguText *out, const TeguTile *tile) {
  const TeguMarch *march = &tile->march;
  int step = tile->shape.rows, rows = step;
  if (tile->shape.marches) {
    rows += march->behind + march->ahead;
    tegu_text_add(out, "#define TG_BEHIND %d\n#define TG_WARM_UP %d\n", march->behind,
                  march->warm_up);
  }
  tegu_text_add(out, "#define TG_MARCHES %d\n#define TG_ROWS %d\n#define TG_STEP %d\n",
                tile->shape.marches, rows, step);
}

// The source of a GPU's shape serves every device.
static void add_preludes(TeguText *out, const TeguTile *tile) {
  tegu_text_add(out, "%s", tegu_tile_text);
  if (tile->shape.for_host)
    tegu_text_add(out, "%s%s", tegu_tile_host_text, tegu_tile_host_own_text);
  else
    tegu_text_add(out, "#ifdef TEGU_HOST\n%s%s#else\n%s#endif\n", tegu_tile_host_text,
                  tegu_tile_host_as_gpu_text, tegu_tile_gpu_text);
  if (tile->shape.marches || tile->hollow || tegu_can_part(tile))
    tegu_text_add(out, "%s", tile->shape.marches ? tegu_march_text : tegu_hollow_text);
}

static void add_definitions(TeguText *out, const TeguStep *step) {
  const TeguTile *tile = step->tile;
  const TeguShape *shape = &tile->shape;
  tegu_text_add(out, "#define TG_RESIDENT_BLOCKS %d\n#define TG_MARGIN %d\n", tile->resident_blocks,
                tegu_plane_margin(tile, shape));
  tegu_begin_source(out, step, tegu_thread_count(shape), tile->wide);
  for (int axis = 0; axis < 3; axis++)
    tegu_text_add(out, "#define TG_T%d %d\n#define TG_P%d %d\n", axis, shape->threads[axis], axis,
                  tegu_plane_stride(shape, tile->dimension, axis));
  add_rows(out, tile);
  tegu_text_add(out, "#define TG_PLANE_SIZE %d\n#define TG_WRAPPING %u\n#define TG_WARP %d\n",
                tegu_plane_stride(shape, tile->dimension, -1), tile->wrapping,
                tegu_device_profile()->lanes);
  add_preludes(out, tile);
  tegu_text_add(out, "typedef struct {\n  tg_report report;\n"
                     "  int low[3], high[3], tiles[3], inside[3][2], segment_rows;\n");
  if (tile->variable_count)
    tegu_text_add(out, "  tg_view views[%d];\n", tile->variable_count);
  tegu_add_uniform_members(out, step);
  tegu_text_add(out, "} tg_arguments;\n");
}

// All variables of the tile's level have the same strides, so their indices can share registers.
static void add_strides(TeguText *out, const TeguTile *tile) {
  for (const TeguItem *item = tile->items; item < tile->items + tile->count; item++)
    for (int slot = 0; slot < item->traits->body->slot_count; slot++)
      if (item->traits->body->slots[slot].anchor == TEGU_FROM_POINT) {
        for (int axis = 0; axis < 2; axis++)
          tegu_text_add(out,
                        "const tg_index tg_stride%d = (tg_index)tg_args.views[%d].stride[%d];\n",
                        axis, item->variables[slot], axis);
        tegu_text_add(out, tile->shape.for_host ? "TG_FRAME;\n" : "");
        return;
      }
}

static void add_axis(TeguText *out, const TeguTile *tile, int a) {
  int rim = tile->rim.low[a], owned = tegu_owned_span(tile, &tile->shape, a);
  if (a >= tile->dimension)
    tegu_text_add(out, "const tg_axis tg_a%d = {0, 0, 1, 0, 1};\n", a);
  else if (!tile->shape.marches)
    tegu_text_add(out,
                  "const tg_axis tg_a%d = tg_place(TG_TILE(%d), tg_args.tiles[%d], "
                  "tg_args.low[%d], tg_args.high[%d], TG_B%d, %d, %d, %d, TG_WRAPS(%d));\n",
                  a, a, a, a, a, a, rim, owned, tile->depth[a], a);
  else if (a > 0)
    tegu_text_add(out, "const tg_axis tg_a%d = TG_PLACE_INSIDE(%d, %d, %d);\n", a, a, rim, owned);
  else
    tegu_text_add(out, "TG_SEGMENT;\n");
}

static void add_placement(TeguText *out, const TeguTile *tile) {
  if (tile->hollow)
    tegu_text_add(out, "TG_FIND_TILE;\n");
  else if (tegu_can_part(tile))
    tegu_text_add(out, "TG_FIND_TILE_OF_PART;\n");
  for (int axis = 0; axis < 3; axis++)
    add_axis(out, tile, axis);
  tegu_text_add(out, "const bool tg_at_side = %s;\nTG_THREAD;\n",
                tile->shape.marches ? "false" : "TG_AT_SIDE(0) || TG_AT_SIDE(1) || TG_AT_SIDE(2)");
  add_strides(out, tile);
}

bool tegu_reads_old_cells(const TeguTile *tile, int variable) {
  const TeguVariable *it = &tile->variables[variable];
  if (it->from_memory || it->first_write == TEGU_NEVER)
    return it->from_memory;
  if (it->edges_only)
    return it->last_use > it->last_write;
  return tegu_covering_part(&tile->items[it->first_write], variable) < 0;
}

// A blank buffer has no address, unless the kernel reads it from memory.
static void load_whole(TeguTileWriter *writer, int item, int variable) {
  TeguText *out = &writer->out;
  const TeguVariable *it = &writer->tile->variables[variable];
  if (it->fresh) {
    tegu_text_add(out, "TG_EVERY_POINT { TG_POINT; TG_AT(tg_v%d, tg_r) = 0; }\n", variable);
    return;
  }
  tegu_text_add(out, "if (%s) {\n",
                tegu_reads_old_cells(writer->tile, variable) ? "1" : "tg_at_side");
  if (!it->from_memory)
    tegu_text_add(out,
                  "if (!tg_args.views[%d].base) { TG_EVERY_POINT { TG_POINT; TG_AT(tg_v%d, tg_r) = "
                  "0; } }\nelse ",
                  variable, variable);
  tegu_text_add(out, "{ TG_EVERY_POINT { TG_POINT; TG_AT(tg_v%d, tg_r) = ", variable);
  if (!tegu_add_from_column(writer, item, variable, (int[]){0, 0, 0}))
    tegu_text_add(out, "TG_MEMORY(%d, 0, 0, 0)", variable);
  tegu_text_add(out, "; } }\n}\n");
}

static void load_by_rows(TeguTileWriter *writer, const TeguItem *item, int part, int variable) {
  bool everywhere = part >= 0 || tegu_reads_old_cells(writer->tile, variable);
  tegu_text_add(&writer->out, "if (%s) TG_LOAD_AROUND(%d, ", everywhere ? "1" : "tg_at_side",
                variable);
  if (part >= 0)
    tegu_add_range(writer, item, part, NULL);
  else
    tegu_text_add(&writer->out, "0, 0, 0, 0, 0, 0");
  tegu_text_add(&writer->out, ");\n");
}

static void make_resident(TeguTileWriter *writer, int item, int variable) {
  const TeguItem *at = &writer->tile->items[item];
  tegu_text_add(&writer->out, "TG_REGISTERS(tg_v%d, TG_ROWS);\n", variable);
  int part = tegu_covering_part(at, variable);
  if (writer->tile->shape.for_host)
    load_by_rows(writer, at, part, variable);
  else if (part < 0)
    load_whole(writer, item, variable);
}

// Outside its box, a variable that a part brings into registers keeps the values that it had.
static void complete_residents(TeguTileWriter *writer, int item, int part) {
  const TeguTile *tile = writer->tile;
  TeguText loads = {0};
  for (int n = 0; n < tile->variable_count; n++)
    if (tile->variables[n].first_write == item && tegu_covering_part(&tile->items[item], n) == part)
      tegu_text_add(&loads, "TG_AT(tg_v%d, tg_r) = TG_%s(%d);\n", n,
                    tile->variables[n].fresh ? "FRESH" : "OLD", n);
  if (!loads.chars)
    return;
  tegu_text_add(&writer->out, "TG_OUTSIDE(");
  tegu_add_range(writer, &tile->items[item], part, NULL);
  tegu_text_add(&writer->out, ") {\nTG_POINT;\n%s}\n", loads.chars);
  free(loads.chars);
}

// Along a wrapping axis, ghosts that no periodic copy refreshed keep what memory has.
static void add_kept_ghosts(TeguText *out, int variable, unsigned axes) {
  tegu_text_add(out, "!(1");
  for (int axis = 0; axis < 3; axis++)
    if (axes >> axis & 1)
      tegu_text_add(out, " && TG_IS_CELL(%d)", axis);
  tegu_text_add(out, ") ? (!tg_args.views[%d].base ? 0 : tg_args.views[%d].base[TG_ELEMENT(",
                variable, variable);
  for (int axis = 0; axis < 3; axis++) {
    if (axes >> axis & 1)
      tegu_text_add(out, "tg_a%d.first + tg_x%d", axis, axis);
    else
      tegu_text_add(out, "point_%c", "ijk"[axis]);
    tegu_text_add(out, axis < 2 ? ", " : ")]) : ");
  }
}

static void store(TeguTileWriter *writer, int variable) {
  TeguText *out = &writer->out;
  const TeguVariable *it = &writer->tile->variables[variable];
  const char *owned = "tg_a0.own_low, tg_a0.own_high, tg_a1.own_low, tg_a1.own_high, "
                      "tg_a2.own_low, tg_a2.own_high";
  tegu_text_add(out, "if (%s) ", tegu_is_stored_everywhere(it) ? "1" : "tg_at_side");
  if (writer->tile->shape.for_host) {
    tegu_text_add(out, "TG_STORE(%d, %s);\n", variable, owned);
    return;
  }
  tegu_text_add(out, "{\nTG_POINTS(%s) {\nTG_POINT;\nTG_OUTPUT(%d) = ", owned, variable);
  if (writer->tile->wrapping & ~it->wrapped)
    add_kept_ghosts(out, variable, writer->tile->wrapping & ~it->wrapped);
  tegu_text_add(out, "TG_AT(tg_v%d, tg_r);\n}\n}\n", variable);
}

// Calls a macro of march.inc, or with none declares the registers, for the rows that a run carries.
static void add_carries(TeguTileWriter *writer, int run, const char *macro) {
  const TeguTile *tile = writer->tile;
  for (int n = 0; tile->shape.marches && n < tile->variable_count; n++) {
    int rows = tegu_carried_rows(tile, run, n);
    if (rows && macro)
      tegu_text_add(&writer->out, "%s(tg_v%d, tg_carry%d_%d, %d)\n", macro, n, run, n, rows);
    else if (rows)
      tegu_text_add(&writer->out, "TG_REGISTERS(tg_carry%d_%d, %d);\n", run, n, rows);
  }
}

// A loop, or a run of fills.
static void add_run(TeguTileWriter *writer, int item) {
  const TeguTile *tile = writer->tile;
  const TeguItem *run = &tile->items[item];
  if (tile->shape.marches)
    tegu_text_add(&writer->out, "#undef TG_FIRST\n#define TG_FIRST %d\n",
                  tegu_first_row(tile, item));
  tegu_load_columns(writer, item);
  for (int n = 0; n < tile->variable_count; n++)
    if (tile->variables[n].first_write == item)
      make_resident(writer, item, n);
  if (tegu_is_fill(run->traits) && !tile->shape.marches) {
    tegu_publish(writer, item);
    tegu_add_fills(writer, item);
    tegu_finish_fills(writer, item);
  } else if (run->live && !tegu_is_fill(run->traits)) {
    tegu_publish(writer, item);
    tegu_add_loop(writer, item);
    tegu_finish_loop(writer, item);
  }
  for (int part = 0; !tile->shape.for_host && part < run->traits->body->part_count; part++)
    complete_residents(writer, item, part);
  add_carries(writer, item, "TG_CARRY_IN");
  add_carries(writer, item, "TG_CARRY_OUT");
  for (int n = 0; n < tile->variable_count; n++)
    if (tile->variables[n].stored && tile->variables[n].last_write == run->end - 1)
      store(writer, n);
}

static void add_runs(TeguTileWriter *writer) {
  for (int item = 0; item < writer->tile->count; item = writer->tile->items[item].end)
    add_run(writer, item);
}

static void add_march(TeguTileWriter *writer) {
  tegu_start_columns(writer);
  for (int item = 0; item < writer->tile->count; item = writer->tile->items[item].end)
    add_carries(writer, item, NULL);
  tegu_text_add(&writer->out, "TG_STRIDES {\nTG_STRIDE_AT(tg_row);\n");
  add_runs(writer);
  tegu_finish_stride(writer);
  tegu_text_add(&writer->out, "}\n");
}

static void add_block_number(TeguText *out, int dimension) {
  tegu_text_add(out, "long long tg_block_number = 0;\n");
  for (int axis = 0; axis < dimension; axis++)
    tegu_text_add(out, "tg_block_number = tg_block_number * tg_args.tiles[%d] + TG_BLOCK(%d);\n",
                  axis, dimension - 1 - axis);
}

char *tegu_render_tile(const TeguStep *step) {
  const TeguTile *tile = step->tile;
  TeguPlane planes[tile->planes + 1];
  for (int n = 0; n < tile->planes; n++)
    planes[n] = (TeguPlane){.variable = -1};
  TeguTileWriter writer = {.tile = tile, .planes = planes};
  tegu_find_columns(&writer);
  add_definitions(&writer.out, step);
  tegu_text_add(&writer.out, "TG_KERNEL {\nTG_ENTER;\n");
  tegu_add_accumulators(&writer.out, step, "tg_args.");
  add_placement(&writer.out, tile);
  if (tile->shape.marches)
    add_march(&writer);
  else
    add_runs(&writer);
  if (step->result_count)
    add_block_number(&writer.out, tile->dimension);
  tegu_add_results(&writer.out, step);
  tegu_text_add(&writer.out, "}\n");
  free(writer.columns);
  return writer.out.chars;
}
