// What a call or a loop may do beyond what its arguments show. Code that is reached through a
// pointer may be any function whose address the program takes.
#include "ast/passes/passes.h"

#include <string.h>

enum { ANY_EFFECT = SEES_ALL_FIELDS | LEAVES_BY_JUMP };

static bool starts_with_any(const char *name, const char *const *prefixes) {
  for (; *prefixes; prefixes++)
    if (!strncmp(name, *prefixes, strlen(*prefixes)))
      return true;
  return false;
}

static const Type *pointed_to(const Type *type) {
  return type->kind == TYPE_POINTER ? type->base : type;
}

// A function about one cell or a few numbers, such as a condition or a limiter. The library and
// the loops call such functions all the time.
static bool is_pointwise(const Type *callee) {
  const Type *function = pointed_to(callee);
  const Symbol *first = function->parameters.count ? function->parameters.items[0] : NULL;
  return first && (type_role(first->type) == ROLE_POINT || function->base->kind == TYPE_DOUBLE) &&
         first->type->kind != TYPE_POINTER;
}

static bool is_delete_hook(const Type *function) {
  return function->parameters.count == 1 &&
         type_role(((Symbol *)function->parameters.items[0])->type) == ROLE_SCALAR;
}

// Whether the function is handed a callback, or a struct that may hold one.
static bool may_call_back(const Symbol *function) {
  EACH(Symbol, parameter, function->type->parameters) {
    const Type *given = parameter->type->kind == TYPE_POINTER ? parameter->type->base : NULL;
    if (given && given->kind == TYPE_FUNCTION && (function->is_system || !is_pointwise(given)))
      return true;
    if (given && given->record && function->is_system &&
        !(given->spelling && !strcmp(given->spelling, "FILE")))
      return true;
  }
  return false;
}

// The library takes its lists as arguments, except to run events and to find fields by name.
static bool may_find_fields(const Symbol *function) {
  static const char *const only_labels[] = {"tegu_new",    "tegu_set_kind", "tegu_fatal",
                                            "tegu_notice", "tegu_assert",   "tegu_require",
                                            NULL};
  EACH(Symbol, parameter, function->type->parameters)
    if (parameter->type->kind == TYPE_POINTER && parameter->type->base->kind == TYPE_CHAR)
      return !starts_with_any(function->name, only_labels);
  return starts_with_any(function->name, (const char *const[]){"tegu_event", NULL});
}

static bool is_long_jump(const char *name) {
  return strstr(name, "longjmp") || !strcmp(name, "pthread_exit") || !strcmp(name, "setcontext") ||
         !strcmp(name, "swapcontext");
}

static unsigned call_effects(const Unit *unit, const Node *callee) {
  const unsigned unknown = SEES_ALL_FIELDS | unit->callbacks.any;
  const Symbol *named = callee->kind == NODE_NAME ? callee->symbol : NULL;
  if (callee->kind == NODE_NAME && is_long_jump(callee->text))
    return ANY_EFFECT;
  if (callee->kind == NODE_NAME && !named) // a built-in, or the C library without its header
    return unit->options->whole_program ? 0 : unknown;
  if (!named || named->kind != SYMBOL_FUNCTION)
    return is_pointwise(callee->type) ? unit->callbacks.pointwise : unknown;
  if (!named->is_global) // a nested function may also leave by `goto`
    return ANY_EFFECT;
  if (named->definition)
    return named->usage.effects;
  if (named->is_system)
    return may_call_back(named) ? unknown : 0;
  bool is_ours = starts_with_any(named->name, (const char *const[]){"tegu_", NULL});
  return is_ours && !may_find_fields(named) && !may_call_back(named) ? unit->callbacks.pointwise
                                                                     : unknown;
}

static bool is_fixed_number(const Node *value) {
  int64_t number;
  while (value->kind == NODE_ASSIGN || value->kind == NODE_ENTRY)
    value = value->kind == NODE_ASSIGN ? value->b : value->a;
  return node_constant(value, &number);
}

// `(scalar){n}` and `s.i = n` give any field.
static bool makes_handle(const Node *node) {
  if (node->kind == NODE_BRACES)
    return type_role(node->type) == ROLE_SCALAR && node->list.count &&
           !is_fixed_number(node->list.items[0]);
  bool steps = node->op == OP_INCREMENT || node->op == OP_DECREMENT;
  return (steps || node->kind == NODE_ASSIGN) && node->a->kind == NODE_MEMBER &&
         type_role(node->a->a->type) == ROLE_SCALAR &&
         (node->op != OP_NONE || !is_fixed_number(node->b));
}

bool has_own_cleanup(const Node *node) {
  return node->kind == NODE_DECLARATION && node->attributes &&
         strstr(node->attributes, "cleanup") && !strstr(node->attributes, "tegu_end_field");
}

unsigned node_effects(const Unit *unit, const Node *node) {
  if (node->kind == NODE_CALL)
    return call_effects(unit, node->a);
  if (node->kind == NODE_LOOP || node->kind == NODE_FIELD) // these apply conditions
    return unit->callbacks.pointwise;
  if (has_own_cleanup(node))
    return ANY_EFFECT;
  const Symbol *named = node->kind == NODE_NAME ? node->symbol : NULL;
  bool names_all = named && named->is_global &&
                   (!strcmp(named->name, "all") || !strcmp(named->name, "baseblock"));
  return names_all || makes_handle(node) ? SEES_ALL_FIELDS : 0;
}

// ---- The effects of each function

typedef struct {
  Unit *unit;
  unsigned effects; // of the function so far
  bool grew;
} Survey;

static void add_effects(Survey *survey, unsigned *known, unsigned effects) {
  survey->grew |= (effects & ~*known) != 0;
  *known |= effects;
}

static void note_callback(Survey *survey, const Symbol *function, unsigned effects) {
  struct Callbacks *callbacks = &survey->unit->callbacks;
  if (!function->address_taken)
    return;
  add_effects(survey, &callbacks->any, effects);
  if (is_pointwise(function->type))
    add_effects(survey, &callbacks->pointwise, effects);
  if (is_delete_hook(function->type))
    add_effects(survey, &callbacks->hooks, effects);
}

static void survey_node(Node *node, void *context) {
  Survey *survey = context;
  survey->effects |= node_effects(survey->unit, node);
  if (node->kind == NODE_FUNCTION)
    note_callback(survey, node->symbol, ANY_EFFECT);
  if (is_landing(node)) // a library that is given the buffer may jump to it
    add_effects(survey, &survey->unit->callbacks.any, LEAVES_BY_JUMP);
  node_each_child(node, survey_node, survey);
}

bool is_landing(const Node *node) {
  return node->kind == NODE_NAME && strstr(node->text, "setjmp");
}

// Returns whether it learnt anything. Each function is given at least `least`.
static bool survey_unit(Unit *unit, unsigned least) {
  Survey survey = {.unit = unit};
  EACH(Node, item, unit->items)
    if (item->kind == NODE_FUNCTION && item->symbol->is_reachable) {
      survey.effects = least;
      survey_node(item->a, &survey);
      add_effects(&survey, &item->symbol->usage.effects, survey.effects);
      note_callback(&survey, item->symbol, survey.effects);
    }
  return survey.grew;
}

void find_effects(Unit *unit) {
  enum { MOST_ROUNDS = 16 }; // each follows one more call to a function that is defined later
  if (!unit->options->whole_program)
    unit->callbacks = (struct Callbacks){ANY_EFFECT, ANY_EFFECT, ANY_EFFECT};
  for (int round = 1; survey_unit(unit, round < MOST_ROUNDS ? 0 : ANY_EFFECT); round++)
    continue;
}
