// Turns stages into launches. A stage has a launch to itself, unless it is part of a cascade or of
// a script. There, one block takes a run of small stages, with barriers between them.
#include "base/map.h"
#include "gpu/sparse/flush.h"
#include "gpu/sparse/stage.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CODES = 64, SCRIPT_BYTES = 2048 };
enum { FAR_BELOW = -1000 }; // a level that stays below 0 wherever a cascade moves it

// The stages that one kernel holds.
typedef struct {
  TeguStageCode *codes[MOST_CODES];
  int count;
  const TeguStep *step; // of a script: NULL while it lacks some of them
} Codes;

typedef struct {
  char *bytes;
  int used, room;
} Records;

const TeguCellTables *tegu_cell_tables;

static Codes cascade, *script;
static Records cascade_records, script_records;
static bool is_in_cascade;
static int cascade_level;

void tegu_use_cell_tables(const TeguCellTables *tables) {
  tegu_cell_tables = tables;
}

static int64_t expected_cells(const TeguSpan spans[2], int level) {
  const int level_count = tegu_cell_tables->level_count;
  int64_t count = 0;
  for (const TeguSpan *span = spans; span < spans + 2 && span->set >= 0; span++)
    for (int at = level + span->first_level > 0 ? level + span->first_level : 0;
         at <= level + span->last_level && at < level_count; at++)
      count += tegu_cell_tables->expected[span->set * (level_count + 1) + at];
  return count;
}

static TeguStageRecord *record_at(const Records *records, int byte) {
  return (TeguStageRecord *)(records->bytes + byte);
}

static void add_record(Records *records, Codes *codes, TeguStageCode *code,
                       const TeguStageRecord *record) {
  int number = 0;
  while (number < codes->count && codes->codes[number] != code)
    number++;
  if (number == codes->count) {
    codes->codes[codes->count++] = code;
    codes->step = NULL;
  }
  if (records->used + record->bytes > records->room) {
    records->room = 2 * (records->used + record->bytes);
    records->bytes = tegu_reallocate(records->bytes, (size_t)records->room, 1);
  }
  memcpy(records->bytes + records->used, record, (size_t)record->bytes);
  record_at(records, records->used)->code = number;
  records->used += record->bytes;
}

static const TeguStep *own_kernel(TeguStageCode *code) {
  return code->alone ? code->alone : (code->alone = tegu_stages_kernel(&code, 1, 0));
}

static void launch_alone(TeguStageCode *code, const TeguStageRecord *record, int first_result) {
  const TeguStep *step = own_kernel(code);
  const int64_t cells = expected_cells(record->spans, 0);
  const int blocks = tegu_stage_blocks(cells, code->result_count > 0);
  if (cells > 0 || code->result_count > 0)
    tegu_queue_records(step, (TeguCellHeader){.blocks = blocks, .steps = 1, .end = record->bytes},
                       record, first_result);
}

// ---- Cascades -----------------------------------------------------------------------------------

static void add_to_cascade(TeguStageCode *code, TeguStageRecord *record) {
  for (TeguSpan *span = record->spans; span < record->spans + 2 && span->set >= 0; span++) {
    span->first_level = span->first_level < 0 ? FAR_BELOW : span->first_level - cascade_level;
    span->last_level -= cascade_level;
  }
  add_record(&cascade_records, &cascade, code, record);
}

static void launch_cascade(int last) {
  const Records records = cascade_records;
  const TeguStep *step = tegu_stages_kernel(cascade.codes, cascade.count, records.used);
  const int direction = last < cascade_level ? -1 : 1;
  TeguCellHeader header = {.end = records.used, .direction = direction};
  for (int level = cascade_level, steps = 0; level != last + direction; level += direction)
    for (int byte = 0; byte < records.used; byte += record_at(&records, byte)->bytes, steps++) {
      const int64_t cells = expected_cells(record_at(&records, byte)->spans, level);
      const int blocks = tegu_stage_blocks(cells, false);
      if (cells == 0)
        continue;
      if (header.blocks && (blocks > 1 || header.blocks > 1)) {
        tegu_queue_records(step, header, records.bytes, 0);
        header.blocks = 0;
      }
      if (!header.blocks)
        header.first = byte, header.level = level, steps = 0;
      header.blocks = blocks;
      header.steps = steps + 1;
    }
  if (header.blocks)
    tegu_queue_records(step, header, records.bytes, 0);
}

static void end_cascade(int last) {
  if (is_in_cascade && cascade.count > 0)
    launch_cascade(last);
  is_in_cascade = false;
  cascade.count = cascade_records.used = 0;
}

void tegu_begin_cascade(int level) {
  tegu_close_sequence();
  is_in_cascade = tegu_may_fuse();
  cascade_level = level;
}

bool tegu_end_cascade(int last) {
  tegu_close_stage();
  const bool is_whole = is_in_cascade;
  end_cascade(last);
  return is_whole;
}

void tegu_cancel_cascade(void) {
  if (is_in_cascade)
    tegu_close_sequence();
}

// ---- Scripts ------------------------------------------------------------------------------------

static bool is_small(const TeguStageRecord *record) {
  return tegu_stage_blocks(expected_cells(record->spans, 0), false) == 1;
}

static void launch_script(void) {
  const Records records = script_records;
  if (records.used > 0 && !script->step)
    script->step = tegu_stages_kernel(script->codes, script->count, SCRIPT_BYTES);
  for (int first = 0; first < records.used;) {
    TeguCellHeader header = {.blocks = 1};
    const TeguStageRecord *record = record_at(&records, first);
    while (first + header.end < records.used && header.end + record->bytes <= SCRIPT_BYTES &&
           is_small(record)) {
      header.end += record->bytes, header.steps++;
      record = record_at(&records, first + header.end);
    }
    if (header.steps > 0)
      tegu_queue_records(script->step, header, records.bytes + first, 0);
    else
      launch_alone(script->codes[record->code], record, 0);
    first += header.steps > 0 ? header.end : record->bytes;
  }
  script_records.used = 0;
}

// Each stage gets both kernels at once, so that a level which grows needs no new one. Once the
// script has met all its stages, launches need not wait for its end.
static void add_to_script(TeguStageCode *code, const TeguStageRecord *record) {
  own_kernel(code);
  const bool is_empty = expected_cells(record->spans, 0) == 0;
  add_record(&script_records, script, code, record);
  script_records.used -= is_empty ? record->bytes : 0;
  if (script->step && !is_small(record))
    launch_script();
}

void tegu_begin_script(uintptr_t owner) {
  static TeguMap scripts;
  tegu_close_sequence();
  void **place = tegu_map_place(&scripts, &owner, sizeof owner);
  if (!*place)
    *place = tegu_allocate(1, sizeof(Codes));
  script = tegu_may_fuse() ? *place : NULL;
}

void tegu_end_script(void) {
  tegu_close_sequence();
  script = NULL;
}

// ---- Any stage ----------------------------------------------------------------------------------

void tegu_add_stage(TeguStageCode *code, TeguStageRecord *record, int first_result) {
  if (is_in_cascade && !code->result_count && cascade.count < MOST_CODES) {
    add_to_cascade(code, record);
    return;
  }
  end_cascade(cascade_level);
  if (script && !code->result_count && script->count < MOST_CODES && record->bytes <= SCRIPT_BYTES) {
    add_to_script(code, record);
    return;
  }
  launch_script();
  launch_alone(code, record, first_result);
}

void tegu_close_sequence(void) {
  tegu_close_stage();
  end_cascade(cascade_level);
  launch_script();
}

void tegu_flush_sparse(void) {
  tegu_close_sequence();
  tegu_launch_queued();
}
