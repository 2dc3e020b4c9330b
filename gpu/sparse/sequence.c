// Turns rounds into launches. A round has a launch to itself, unless it is part of a cascade or of
// a script. There, one block takes a run of small rounds, with barriers between them.
#include "base/map.h"
#include "gpu/sparse/flush.h"
#include "gpu/sparse/stage.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CODES = 2 * TEGU_MOST_PHASES, SCRIPT_BYTES = 2048, ROOM_STEP = 512 };
// A script leaves a heavier stage to its own kernel, rather than compile it twice.
enum { HEAVIEST_SCRIPTED = 400, WARP = 32 };
enum { FAR_BELOW = -1000 }; // a level that stays below 0 wherever a cascade moves it

// The stages that one kernel holds.
typedef struct {
  TeguStageCode *codes[MOST_CODES];
  int count;
  const TeguStages *kernel; // of a script: NULL while it lacks some of them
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

// The threads that a round can keep busy. Each of its stages takes whole warps.
static int64_t threads_of(const TeguStageRecord *round, int level) {
  return (expected_cells(round->spans, level) + WARP - 1) / WARP * WARP * round->count;
}

static int number_among(Codes *codes, TeguStageCode *code) {
  int number = 0;
  while (number < codes->count && codes->codes[number] != code)
    number++;
  if (number == codes->count) {
    codes->codes[codes->count++] = code;
    codes->kernel = NULL;
  }
  return number;
}

static void add_round(Records *records, Codes *known, TeguStageCode *const *codes,
                      const TeguStageRecord *round) {
  const int bytes = tegu_round_bytes(round);
  if (records->used + bytes >= records->room) {
    records->room = 2 * (records->used + bytes);
    records->bytes = tegu_reallocate(records->bytes, (size_t)records->room, 1);
  }
  memcpy(records->bytes + records->used, round, (size_t)bytes);
  for (int n = 0; n < round->count; n++, records->used += round->bytes)
    record_at(records, records->used)->code = (int16_t)number_among(known, codes[n]);
}

static const TeguStages *own_kernel(TeguStageCode *code) {
  return code->alone ? code->alone : (code->alone = tegu_stages_kernel(&code, 1, 0));
}

static void launch_alone(TeguStageCode *code, const TeguStageRecord *record, int first_result) {
  const TeguStages *kernel = own_kernel(code);
  const int64_t cells = expected_cells(record->spans, 0);
  const int blocks = tegu_stage_blocks(cells, code->result_count > 0);
  if (cells > 0 || code->result_count > 0)
    tegu_queue_records(kernel, (TeguCellHeader){.blocks = blocks, .steps = 1, .end = record->bytes},
                       record, first_result);
}

// ---- Cascades -----------------------------------------------------------------------------------

static void add_to_cascade(TeguStageCode *const *codes, TeguStageRecord *round) {
  for (TeguSpan *span = round->spans; span < round->spans + 2 && span->set >= 0; span++) {
    span->first_level = span->first_level < 0 ? FAR_BELOW : span->first_level - cascade_level;
    span->last_level -= cascade_level;
  }
  add_round(&cascade_records, &cascade, codes, round);
}

// Cascades with the same stages mostly share a kernel, whatever the number of their fields.
static const TeguStages *cascade_kernel(void) {
  const int room = (cascade_records.used + ROOM_STEP - 1) / ROOM_STEP * ROOM_STEP;
  return tegu_stages_kernel(cascade.codes, cascade.count,
                            tegu_records_fit(room) ? room : TEGU_RECORD_ROOM);
}

// A launch of one round is given its records alone.
static void launch_rounds(const TeguStages *kernel, TeguCellHeader header) {
  const TeguStageRecord *first = record_at(&cascade_records, header.steps == 1 ? header.first : 0);
  if (header.steps == 1)
    header.first = 0, header.end = tegu_round_bytes(first);
  tegu_queue_records(kernel, header, first, 0);
}

static void launch_cascade(int last) {
  const Records *records = &cascade_records;
  const TeguStages *kernel = cascade_kernel();
  const int direction = last < cascade_level ? -1 : 1;
  TeguCellHeader header = {.end = records->used, .direction = direction};
  for (int level = cascade_level, steps = 0; level != last + direction; level += direction)
    for (int byte = 0; byte < records->used;
         byte += tegu_round_bytes(record_at(records, byte)), steps++) {
      const int64_t threads = threads_of(record_at(records, byte), level);
      const int blocks = tegu_stage_blocks(threads, false);
      if (threads == 0)
        continue;
      if (header.blocks && (blocks > 1 || header.blocks > 1 || !tegu_records_fit(records->used))) {
        launch_rounds(kernel, header);
        header.blocks = 0;
      }
      if (!header.blocks)
        header.first = byte, header.level = level, steps = 0;
      header.blocks = blocks;
      header.steps = steps + 1;
    }
  if (header.blocks)
    launch_rounds(kernel, header);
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

static bool is_small(const TeguStageRecord *round) {
  return tegu_stage_blocks(threads_of(round, 0), false) == 1;
}

static void launch_script(void) {
  const Records records = script_records;
  if (records.used > 0 && !script->kernel)
    script->kernel = tegu_stages_kernel(script->codes, script->count, SCRIPT_BYTES);
  for (int first = 0; first < records.used;) {
    const TeguStageRecord *round = record_at(&records, first);
    TeguCellHeader header = {.blocks = tegu_stage_blocks(threads_of(round, 0), false),
                             .steps = 1,
                             .end = tegu_round_bytes(round)};
    while (header.blocks == 1 && first + header.end < records.used) {
      const TeguStageRecord *next = record_at(&records, first + header.end);
      if (!is_small(next) || header.end + tegu_round_bytes(next) > SCRIPT_BYTES)
        break;
      header.end += tegu_round_bytes(next), header.steps++;
    }
    if (header.blocks > 1 && round->count == 1)
      launch_alone(script->codes[round->code], round, 0);
    else
      tegu_queue_records(script->kernel, header, round, 0);
    first += header.end;
  }
  script_records.used = 0;
}

// A stage gets both kernels at once, so that a level which grows needs no new one. Once the script
// has met all its stages, launches need not wait for its end.
static void add_to_script(TeguStageCode *const *codes, const TeguStageRecord *round) {
  if (round->count == 1)
    own_kernel(codes[0]);
  add_round(&script_records, script, codes, round);
  script_records.used -= threads_of(round, 0) == 0 ? tegu_round_bytes(round) : 0;
  if (script->kernel && !is_small(round))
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

// ---- Any round ----------------------------------------------------------------------------------

static bool has_room(const Codes *codes, const TeguStageRecord *round, int bytes) {
  return codes->count + round->count <= MOST_CODES && tegu_round_bytes(round) <= bytes;
}

void tegu_add_round(TeguStageCode *const *codes, TeguStageRecord *round, int first_result) {
  const bool reduces = codes[0]->result_count > 0;
  if (is_in_cascade && !reduces && has_room(&cascade, round, TEGU_RECORD_ROOM)) {
    add_to_cascade(codes, round);
    return;
  }
  end_cascade(cascade_level);
  if (script && !reduces && has_room(script, round, SCRIPT_BYTES) &&
      codes[0]->weight <= HEAVIEST_SCRIPTED) {
    add_to_script(codes, round);
    return;
  }
  launch_script();
  if (round->count == 1) {
    launch_alone(codes[0], round, first_result);
    return;
  }
  is_in_cascade = true; // of this round alone, whose levels count from 0
  cascade_level = 0;
  add_to_cascade(codes, round);
  end_cascade(0);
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
