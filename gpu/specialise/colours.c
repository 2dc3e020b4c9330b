// Finds the test of a red-black sweep, so that a kernel need not spend threads on the other colour.
#include "gpu/specialise/layers.h"

enum { MOST_SWITCHES = 4 };

// The uniforms in a test. Each is 0 or 1.
typedef struct {
  Value *switches[MOST_SWITCHES];
  int count;
} Test;

static bool is_switch(const Value *value) {
  return value->stage == UNIFORM && !(value->op == DO_ADD && value->in[1]->stage == CONSTANT);
}

static bool add_switch(Test *test, Value *value) {
  for (int i = 0; i < test->count; i++)
    if (test->switches[i] == value)
      return true;
  if (test->count == MOST_SWITCHES)
    return false;
  test->switches[test->count++] = value;
  return true;
}

// Whether the value depends on the point only through the parities of its indices.
static bool has_period_two(Test *test, Value *value, bool within_parity) {
  if (!value || value->stage == CONSTANT)
    return true;
  if (value->op == DO_COORDINATE)
    return within_parity && value->detail != LEVEL_AXIS;
  if (value->type != IR_I32 || (value->stage == VARYING && value->op >= DO_CONVERT))
    return false;
  if (is_switch(value))
    return add_switch(test, value);
  bool takes_parity = (value->op == DO_BIT_AND && is_exactly(value->in[1], 1)) ||
                      (value->op == DO_REMAINDER && is_exactly(value->in[1], 2));
  within_parity =
      takes_parity || (within_parity && (value->op <= DO_SUBTRACT || value->op == DO_BIT_XOR));
  for (int i = 0; i < 3; i++)
    if (!has_period_two(test, value->in[i], within_parity))
      return false;
  return true;
}

// Bit N of `setting` is switch N.
static TeguNumber at_point(const Test *test, const Value *value, const int point[3], int setting) {
  if (!value || value->stage == CONSTANT)
    return value ? value->now : (TeguNumber){0};
  if (value->op == DO_COORDINATE)
    return (TeguNumber){point[value->detail]};
  for (int i = 0; i < test->count; i++)
    if (test->switches[i] == value)
      return (TeguNumber){(setting >> i) & 1};
  TeguNumber in[3];
  for (int i = 0; i < 3; i++)
    in[i] = at_point(test, value->in[i], point, setting);
  return tegu_compute(value->op, value->in[0]->type, 0, in[0], in[1], in[2]);
}

// A remainder changes with the sign, so both ends of the domain are tried.
static bool alternates(const Test *test, const Value *truth, const Pe *pe, int setting) {
  const int dimension = pe->facts->dimension;
  const int axes = is_on_tree(pe) || tegu_pe_has_layers(pe) ? dimension : 1;
  static const int samples[] = {-2, -1, 1 << 20, (1 << 20) + 1};
  for (int choice = 0; choice < 1 << 2 * dimension; choice++) {
    int point[3] = {0};
    for (int axis = 0; axis < dimension; axis++)
      point[axis] = samples[(choice >> 2 * axis) & 3];
    int64_t here = at_point(test, truth, point, setting).integer;
    for (int axis = 0; axis < axes; point[axis++]--) {
      point[axis]++;
      if (here == at_point(test, truth, point, setting).integer)
        return false;
    }
  }
  return true;
}

// Guards the switches as loosely as the answer allows.
static bool guard_alternation(Pe *pe, const Test *test, const Value *truth) {
  int setting = 0, loose = 0;
  for (int i = 0; i < test->count; i++) {
    Value *uniform = test->switches[i];
    if (tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, uniform, 0)) ||
        !tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS, uniform, 2)))
      return false;
    setting |= (int)uniform->now.integer << i;
  }
  bool holds = alternates(test, truth, pe, setting);
  for (int i = 0; i < test->count; i++) {
    bool matters = false;
    for (int flips = 0; flips < 1 << test->count; flips++)
      matters |=
          !(flips & ~(loose | 1 << i)) && alternates(test, truth, pe, setting ^ flips) != holds;
    if (matters)
      tegu_pe_pin(pe, test->switches[i]);
    else
      loose |= 1 << i;
  }
  return holds;
}

Value *tegu_draft_take_colour(Pe *pe, Block *part) {
  Value **link = &part->first;
  while (*link && (*link)->op < DO_WRITE)
    link = &(*link)->next;
  Value *branch = *link;
  if (!branch || branch->op != DO_IF || branch->next || !branch->in[0]->tells_parity ||
      (branch->blocks[0]->first && branch->blocks[1]->first))
    return NULL;
  Test test = {.count = 0};
  if (!has_period_two(&test, branch->in[0], false) || !guard_alternation(pe, &test, branch->in[0]))
    return NULL;
  const Block *arm = branch->blocks[!branch->blocks[0]->first];
  *link = arm->first;
  part->last = arm->last;
  tegu_draft_tidy(pe);
  return branch;
}
