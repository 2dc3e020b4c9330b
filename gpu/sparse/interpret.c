// Interprets the launch of a kernel over cells: each phase of each of its records in turn.
#include "gpu/code.h"
#include "gpu/interpret/interpreter.h"
#include "gpu/render/source.h"
#include "gpu/sparse/stage.h"

#include <stddef.h>
#include <string.h>

TEGU_EMBED(tegu_cell_names_text, "../sparse/cells.inc");
TEGU_EMBED(tegu_cell_interpreter_text, "../sparse/interpreter.inc");

typedef struct {
  TeguCellHeader header;
  TeguSpan spans[2];
  TeguJob job;
} Arguments;
_Static_assert(sizeof(Arguments) <= TEGU_MAX_ARGUMENT_BYTES, "a job must fit the arguments");

static void add_points(TeguText *out) {
  tegu_text_add(out, "#define TG_LEVELS %d\n#define TG_ZONE_SHIFT %d\n%s%s",
                tegu_cell_tables->level_count, tegu_cell_tables->zone_shift, tegu_cell_names_text,
                tegu_cell_interpreter_text);
}

static TeguInterpreter interpreter = {"interpreter_of_cells", .add_points = add_points};

static void place_slots(Arguments *arguments, const TeguStageCode *code, const TeguPhase *phase,
                        void *const *arrays) {
  const TeguBody *body = phase->traits->body;
  for (int n = 0; n < body->slot_count; n++) {
    const TeguSlotArrays used = code->slots[phase->first_slot + n];
    arguments->job.inputs.slots[n] = (TeguJobSlot){.own = arrays[used.own],
                                                   .others = arrays[used.others],
                                                   .layer_stride = arguments->header.layer_stride,
                                                   .anchor = (int)body->slots[n].anchor,
                                                   .holds_ints = code->holds_ints[used.own]};
  }
}

// The spans are those of its round.
static void interpret_stage(const TeguStageCode *code, const TeguStageRecord *record,
                            const TeguSpan spans[2], const TeguCellHeader *header,
                            int first_result) {
  void *const *arrays = (void *const *)(record + 1);
  const char *uniforms = (const char *)(arrays + code->array_count);
  Arguments arguments;
  arguments.header = *header;
  memcpy(arguments.spans, spans, sizeof arguments.spans);
  for (const TeguPhase *phase = code->phases; phase < code->phases + code->phase_count; phase++) {
    const size_t bytes = tegu_start_job(&arguments.job, phase->traits, uniforms);
    for (int part = 0; part < arguments.job.part_count; part++)
      arguments.job.parts[part].guard = phase->guards[part];
    place_slots(&arguments, code, phase, arrays);
    tegu_launch_job(&interpreter, &(TeguOp){.traits = phase->traits, .first_result = first_result},
                    header->blocks, &arguments, offsetof(Arguments, job) + bytes);
    uniforms += phase->traits->uniform_bytes;
    first_result += phase->traits->result_count;
  }
}

// As if each of its threads ran one stage in every step.
static double instructions_in(const TeguStages *stages, const TeguCellHeader *header) {
  double length = 0;
  for (int n = 0; n < stages->step->body_count; n++)
    if (stages->step->bodies[n]->body->code)
      length += stages->step->bodies[n]->body->code->length;
  return length / stages->count * header->steps * header->blocks * tegu_cells_per_block();
}

bool tegu_interpret_stages(const TeguStages *stages, TeguCellHeader header, const char *records,
                           int first_result) {
  interpreter.dimension = tegu_cell_tables->dimension;
  if (tegu_is_loaded(stages->step) ||
      !tegu_should_interpret(stages->step, &interpreter, instructions_in(stages, &header)))
    return false;
  tegu_begin_interpreting();
  for (int byte = header.first, left = header.steps; left > 0; left--) {
    const TeguStageRecord *round = (const TeguStageRecord *)(records + byte);
    for (int n = 0; n < round->count; n++, byte += round->bytes) {
      const TeguStageRecord *record = (const TeguStageRecord *)(records + byte);
      interpret_stage(stages->codes[stages->is_alone ? 0 : record->code], record, round->spans,
                      &header, first_result);
    }
    if (byte == header.end)
      byte = 0, header.level += header.direction;
  }
  tegu_end_interpreting(stages->step);
  return true;
}
