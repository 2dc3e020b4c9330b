#include "gpu/queue/builtin.h"

#include "gpu/code.h"
#include "gpu/queue/queue.h"

#define EACH_LAYER "for (int layer = point_first_layer; layer < u0; layer += point_layer_step) "

#define BUILTIN(name, code, slot_array, slots_used, uniform_array, uniforms_used)                  \
  .file = (name), .parts[0].text = (code), .part_count = 1, .slots = (slot_array),                 \
  .slot_count = (slots_used), .uniforms = (uniform_array), .uniform_count = (uniforms_used),       \
  .number_count = (uniforms_used), .weight = 1

// The points of a wrap are the five indices from u1 - 2. Those from u1 on stand for the ghosts one
// period (u2) further.
#define WRAP(point, to, from)                                                                      \
  BUILTIN("periodic copy",                                                                         \
          "const int to = " point " < u1 ? 0 : u2;\n"                                              \
          "const int from = ((" point " - u1) % u2 + u2) % u2 + u1 - " point ";\n" EACH_LAYER      \
          "store0(" to ", layer) = read0(" from ", layer);",                                       \
          &layered_in_place, 1, integers, 3),                                                      \
      .splits_by_layer = true

// The same as instructions. `field` is the operand that holds an offset along the axis.
#define ON_INTS(name, result, first, second)                                                       \
  TEGU_DO(name, .to = (result), .a = (first), .b = (second), .number = TEGU_TYPE_INT)
#define WRAP_CODE(axis, field)                                                                     \
  TEGU_CODE(TEGU_DO(COORDINATE, .to = 5, .number = (axis)),                                        \
            TEGU_DO(UNIFORM, .to = 6, .number = 1), TEGU_DO(UNIFORM, .to = 7, .number = 2),        \
            ON_INTS(INTEGER_LESS, 8, 5, 6), TEGU_DO(SELECT, .to = 8, .a = 8, .c = 7),              \
            ON_INTS(INTEGER_SUBTRACT, 5, 5, 6), ON_INTS(REMAINDER, 9, 5, 7),                       \
            ON_INTS(INTEGER_ADD, 9, 9, 7), ON_INTS(REMAINDER, 9, 9, 7),                            \
            ON_INTS(INTEGER_SUBTRACT, 9, 9, 5),                                                    \
            TEGU_EACH_LAYER(                                                                       \
                10, 2, TEGU_DO(READ, .to = 10, .field = 9, .d = 1, .number = TEGU_AT_POINT(0)),    \
                TEGU_DO(STORE, .to = 10, .field = 8, .d = 1, .number = TEGU_AT_POINT(0))))

static const TeguCode wrap_codes[] = {WRAP_CODE(0, a), WRAP_CODE(1, b), WRAP_CODE(2, c)};
static const TeguCode copy_code = TEGU_COPY_OF_LAYERS;
static const TeguCode set_code =
    TEGU_CODE(TEGU_EACH_LAYER(0, 2, TEGU_DO(UNIFORM, .to = 5, .number = 1),
                              TEGU_DO(STORE, .to = 5, .d = 1, .number = TEGU_AT_POINT(0))));

static const TeguUniform integers[] = {{TEGU_INT, 0}, {TEGU_INT, 0}, {TEGU_INT, 0}};
static const TeguUniform layers_and_value[] = {{TEGU_INT, 0}, {TEGU_REAL, 0}};
static const TeguSlot overwritten = {.writes_cell = true, .covered_by = 1, .cell_in = 1};
static const TeguSlot layered_in_place = {
    .layered = true, .by_layer = true, .stores = true, .reads_dynamic = true, .read_in = 1};
static const TeguSlot layered_to_from[] = {{.layered = true, .by_layer = true, .stores = true},
                                           {.layered = true, .reads_dynamic = true, .read_in = 1}};

static const TeguBody set = {BUILTIN("reset", "cell0 = u1;", &overwritten, 1, layers_and_value, 2),
                             .parts[0].is_straight = true, .code = &set_code};
static const TeguBody set_layers = {BUILTIN("reset", EACH_LAYER "store0(0, 0, 0, layer) = u1;",
                                            layered_to_from, 1, layers_and_value, 2),
                                    .splits_by_layer = true, .code = &set_code};
static const TeguBody copy = {BUILTIN("copy of a box",
                                      EACH_LAYER "store0(0, 0, 0, layer) = read1(0, 0, 0, layer);",
                                      layered_to_from, 2, integers, 1),
                              .code = &copy_code};
static const TeguBody wraps[] = {
    {WRAP("point_i", "to, 0, 0", "from, 0, 0"), .wraps = 1 << 0, .code = &wrap_codes[0]},
    {WRAP("point_j", "0, to, 0", "0, from, 0"), .wraps = 1 << 1, .code = &wrap_codes[1]},
    {WRAP("point_k", "0, 0, to", "0, 0, from"), .wraps = 1 << 2, .code = &wrap_codes[2]}};

void tegu_queue_set(TeguStorage *storage, double value) {
  const TeguLayout *layout = &storage->extent->layout;
  TeguNumber numbers[] = {{.integer = storage->layers}, {.real = value}};
  TeguRun run = {.body = storage->layers > 1 ? &set_layers : &set,
                 .layout = layout,
                 .box = layout->stored,
                 .numbers = numbers};
  tegu_queue_add(&run, tegu_traits(run.body), &storage);
}

void tegu_queue_wrap(TeguStorage *storage, int axis) {
  const TeguLayout *layout = &storage->extent->layout;
  int low = layout->cells.low[axis];
  TeguNumber numbers[] = {{storage->layers}, {low}, {layout->cells.high[axis] - low}};
  TeguRun run = {.body = &wraps[axis], .layout = layout, .box = layout->stored, .numbers = numbers};
  run.box.high[axis] = low + TEGU_GHOSTS_HIGH;
  tegu_queue_add(&run, tegu_traits(run.body), &storage);
}

void tegu_queue_copy(TeguStorage *to, TeguStorage *from, TeguBox box) {
  TeguNumber layers = {.integer = to->layers};
  TeguRun run = {.body = &copy, .box = box, .numbers = &layers};
  tegu_queue_add(&run, tegu_traits(run.body), (TeguStorage *[]){to, from});
}

bool tegu_is_packing(const TeguOp *op) {
  return op->traits->body == &copy && !op->storages[0]->extent->margin_before;
}
