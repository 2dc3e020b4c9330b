// What can be told before a run about the loops that no device will take. The reasons are worded as
// the specialiser's, which has the last word: it also knows the values of pointers and conditions.
#include "ast/ir/encoder.h"

typedef struct {
  Arena *arena;
  const Loop *loop;
  // Each of these lists holds Symbols, and only grows.
  List own;        // the variables that each point has to itself
  List varying;    // those of them whose value depends on the point
  List shared;     // those that point to the host's memory
  List unbounded;  // those that point to some of it whose extent is unknown
  List visited;    // functions
  List calling;    // the functions whose bodies are being read
  List labels;     // char: those passed in the present function
  bool divergent;  // some points may not reach this code
  bool stops;      // the reason is an error at run time
  bool everywhere; // some obstacle, or a write to a field in a marked loop, is not divergent
  bool does_more;  // than add into the host's numbers
  bool adds, writes_field;
  const char *reason;
  Place place;
} Survey;

// An obstacle that bins may overcome.
static void remark(Survey *survey, const Node *node, const char *format, const char *name) {
  survey->everywhere |= !survey->divergent;
  if (survey->reason)
    return;
  survey->reason = arena_format(survey->arena, format, name);
  survey->place = node->place;
}

static void object(Survey *survey, const Node *node, const char *format, const char *name) {
  survey->does_more = true;
  remark(survey, node, format, name);
}

// Returns whether it was new.
static bool include(Survey *survey, List *list, Symbol *symbol) {
  bool is_new = !ir_list_has(list, symbol);
  if (is_new)
    list_push(survey->arena, list, symbol);
  return is_new;
}

// ---- What values depend on ----------------------------------------------------------------------

typedef struct {
  const List *variables;
  bool found;
} Search;

static void find_use(Node *node, void *context) {
  Search *search = context;
  if (node->kind == NODE_MEMBER && type_role(node->a->type) == ROLE_POINT &&
      !strchr("ijk", *node->text))
    return; // the level and its size are the same for all points
  search->found |= node->kind == NODE_FIELD ||
                   (node->kind == NODE_NAME && ir_list_has(search->variables, node->symbol));
  if (!search->found)
    node_each_child(node, find_use, search);
}

static bool uses_fields_or(const List *variables, Node *value) {
  Search search = {variables, false};
  find_use(value, &search);
  return search.found;
}

static bool varies(const Survey *survey, Node *value) {
  return uses_fields_or(&survey->varying, value);
}

static bool is_pointer(const Node *node) {
  return node->type && node->type->kind == TYPE_POINTER;
}

static bool is_array(const Node *node) {
  return node->type && node->type->kind == TYPE_ARRAY;
}

// The variable or the access through a pointer that holds a place.
static const Node *holder(const Node *place) {
  while (place->kind == NODE_MEMBER || (place->kind == NODE_INDEX && is_array(place->a)))
    place = place->a;
  return place;
}

static bool is_indirect(const Node *place) {
  return place->kind == NODE_INDEX || (place->kind == NODE_UNARY && place->op == OP_DEREFERENCE);
}

typedef enum { TO_OWN, TO_HOST, TO_UNBOUNDED } Target;

static Target target_of(const Survey *survey, const Node *pointer);

static bool is_hosts(const Survey *survey, const Node *place) {
  place = holder(place);
  if (place->kind == NODE_NAME)
    return place->symbol && !ir_list_has(&survey->own, place->symbol);
  return is_indirect(place) && target_of(survey, place->a) != TO_OWN;
}

// TO_OWN also stands for all that cannot be told.
static Target target_of(const Survey *survey, const Node *pointer) {
  if (pointer->kind == NODE_CAST || (pointer->kind == NODE_BINARY && is_pointer(pointer)))
    return target_of(survey, pointer->a);
  if (pointer->kind == NODE_UNARY && pointer->op == OP_ADDRESS)
    return is_hosts(survey, pointer->a) ? TO_HOST : TO_OWN;
  if (is_hosts(survey, pointer))
    return is_array(pointer) ? TO_HOST : is_pointer(pointer) ? TO_UNBOUNDED : TO_OWN;
  if (pointer->kind != NODE_NAME)
    return TO_OWN;
  return ir_list_has(&survey->unbounded, pointer->symbol) ? TO_UNBOUNDED
         : ir_list_has(&survey->shared, pointer->symbol)  ? TO_HOST
                                                          : TO_OWN;
}

// `variable` gets `value`. Returns whether that tells anything new about it.
static bool follow(Survey *survey, Symbol *variable, Node *value) {
  bool learnt = varies(survey, value) && include(survey, &survey->varying, variable);
  Target target = variable->type->kind == TYPE_POINTER ? target_of(survey, value) : TO_OWN;
  if (target != TO_OWN)
    learnt |= include(survey, target == TO_HOST ? &survey->shared : &survey->unbounded, variable);
  return learnt;
}

// ---- Obstacles ----------------------------------------------------------------------------------

static void survey_node(Node *node, void *context);

static void survey_body(Survey *survey, Symbol *function) {
  List labels = survey->labels;
  survey->labels = (List){0};
  list_push(survey->arena, &survey->calling, function);
  survey_node(function->definition->a, survey);
  survey->calling.count--;
  survey->labels = labels;
}

// They find the cells of a tree themselves, and interpolate() needs no probe there.
static bool is_done_by_item_kernels(const char *function) {
  return !strcmp(function, "tegu_locate") || !strcmp(function, "tegu_probe");
}

static void survey_call(Survey *survey, Node *call) {
  const Node *callee = call->a;
  Symbol *function = callee->symbol;
  if (callee->kind != NODE_NAME || (function && function->kind != SYMBOL_FUNCTION))
    return;
  if (ir_is_word_access(callee->text) || ir_is_item_access(callee->text) ||
      ir_is_atomic(callee->text))
    return;
  if (survey->loop->kind == LOOP_ITEMS && is_done_by_item_kernels(callee->text))
    return;
  if (!function || !function->definition || function->is_system) {
    if (!ir_is_maths(callee->text) && !ir_is_block_move(callee->text))
      object(survey, call, "it calls %s", callee->text);
    return;
  }
  const Type *type = function->definition->type ? function->definition->type : function->type;
  bool learnt = include(survey, &survey->visited, function);
  for (int n = 0; n < type->parameters.count && n < call->list.count; n++) {
    include(survey, &survey->own, type->parameters.items[n]);
    learnt |= follow(survey, type->parameters.items[n], call->list.items[n]);
  }
  if (!ir_list_has(&survey->calling, function)) {
    if (learnt)
      survey_body(survey, function);
  } else if (varies(survey, call)) { // a recursion on constants is unrolled
    object(survey, call, "%s calls itself", function->name);
  }
}

static bool is_other_cell(const Survey *survey, const Node *place) {
  if (place->kind != NODE_FIELD || place->anchor != FROM_POINT || survey->loop->kind >= LOOP_LEVEL)
    return false;
  int64_t offset = 0;
  for (int axis = 0; axis < 3; axis++)
    if (node_constant(place->list.items[axis], &offset) && offset)
      return true;
  return false;
}

// Setting and stepping a loop's counter leave its range known, whichever points do it.
static void survey_assignment(Survey *survey, Symbol *variable, const Node *assignment) {
  follow(survey, variable, assignment->b);
  if (survey->divergent && uses_fields_or(&survey->own, assignment->b))
    include(survey, &survey->varying, variable);
}

static bool is_addition(const Node *change) {
  return change->kind != NODE_ASSIGN || change->op == OP_ADD || change->op == OP_SUBTRACT;
}

static void survey_change(Survey *survey, const Node *change) {
  const Node *place = holder(change->a);
  const bool is_marked = survey->loop->serial || survey->loop->cpu;
  const bool is_total = place->kind == NODE_NAME && loop_reduces(survey->loop, place->symbol);
  survey->writes_field |= place->kind == NODE_FIELD;
  survey->adds |= (is_total || is_hosts(survey, place)) && is_addition(change);
  survey->everywhere |= is_marked && !survey->divergent && (place->kind == NODE_FIELD || is_total);
  survey->does_more |= is_hosts(survey, place) && !is_addition(change);
  if (place->kind == NODE_FIELD && survey->loop->kind == LOOP_ITEMS)
    object(survey, change, "it writes to %s", "a field");
  else if (is_other_cell(survey, place)) {
    survey->stops |= !survey->reason && !survey->loop->overflow && !survey->loop->noauto;
    object(survey, change, "it writes to %s", "other cells than its own");
  } else if (is_hosts(survey, place) && place->kind == NODE_NAME)
    remark(survey, change, "it changes the outer variable '%s'", place->symbol->name);
  else if (is_hosts(survey, place))
    remark(survey, change, "it changes %s", "the host's memory through a pointer");
  else if (place->kind == NODE_NAME && place->symbol && change->kind == NODE_ASSIGN)
    survey_assignment(survey, place->symbol, change);
}

static void survey_jump(Survey *survey, const Node *jump) {
  EACH(char, label, survey->labels) {
    if (strcmp(label, jump->text) == 0)
      object(survey, jump, "it jumps backwards, to '%s'", label);
  }
}

// What one round of a loop teaches about a variable holds at the start of the next.
static void survey_control(Survey *survey, Node *statement) {
  bool divergent = survey->divergent;
  int labels = survey->labels.count, known;
  do {
    known = survey->varying.count;
    survey->labels.count = labels;
    survey->divergent |= statement->a && varies(survey, statement->a);
    node_each_child(statement, survey_node, survey);
  } while (statement->kind != NODE_IF && survey->varying.count > known);
  survey->divergent = divergent;
}

static void survey_node(Node *node, void *context) {
  Survey *survey = context;
  if (node->kind == NODE_IF || node->kind == NODE_FOR || node->kind == NODE_DO) {
    survey_control(survey, node);
    return;
  }
  if (node->kind == NODE_DECLARATION && node->symbol && !node->symbol->is_static) {
    include(survey, &survey->own, node->symbol);
    if (node->a)
      follow(survey, node->symbol, node->a);
  } else if (node->kind == NODE_ASSIGN || node->op == OP_INCREMENT || node->op == OP_DECREMENT) {
    survey_change(survey, node);
  } else if (node->kind == NODE_CALL) {
    survey_call(survey, node);
  } else if (node->kind == NODE_LOOP) {
    object(survey, node, "it runs %s", "another grid loop");
  } else if (node->kind == NODE_LABEL) {
    list_push(survey->arena, &survey->labels, (char *)node->text);
  } else if (node->kind == NODE_GOTO) {
    survey_jump(survey, node);
  } else if (node->kind == NODE_MEMBER && ir_type_is_foreign(node->a->type)) {
    object(survey, node, "it uses %s", "a bit-field or a packed record");
  } else if (node->kind == NODE_INDEX && target_of(survey, node->a) == TO_UNBOUNDED &&
             varies(survey, node->b)) {
    remark(survey, node, "it indexes %s", "a pointer of unknown extent by the point's data");
  }
  node_each_child(node, survey_node, survey);
}

static const char *relief_for(const Survey *survey) {
  const Loop *loop = survey->loop;
  if (loop->on_level || loop->ordinal ||
      (loop->kind > LOOP_VERTICES && loop->kind != LOOP_BOUNDARY))
    return NULL;
  if (!survey->does_more && !survey->writes_field && !loop->cpu && survey->adds)
    return "a kernel does its sums instead";
  return survey->everywhere && loop->kind != LOOP_BOUNDARY
             ? NULL
             : "only the cells that need the host go there, if they are few";
}

Obstacle ir_loop_obstacle(Arena *arena, const Loop *loop) {
  Survey survey = {.arena = arena, .loop = loop};
  list_push(arena, &survey.own, loop->point);
  list_push(arena, &survey.varying, loop->point);
  if (loop->kind == LOOP_ITEMS) {
    list_push(arena, &survey.own, loop->position);
    list_push(arena, &survey.varying, loop->position);
  }
  EACH(Reduction, reduction, loop->reductions) {
    list_push(arena, &survey.own, reduction->variable);
  }
  for (int part = 0; part < loop->part_count; part++) {
    survey.labels.count = 0;
    survey_node(loop->parts[part].body, &survey);
  }
  if (loop->kind == LOOP_REGION)
    return (Obstacle){.reason =
                          survey.writes_field ? "it samples cells in an order of its own" : NULL,
                      .place = loop->place};
  return (Obstacle){survey.reason, survey.place, survey.stops, relief_for(&survey)};
}

Obstacle ir_condition_obstacle(Arena *arena, Symbol *condition) {
  Survey survey = {.arena = arena, .loop = &(Loop){.kind = LOOP_BOUNDARY}};
  EACH(Symbol, parameter, condition->type->parameters) {
    list_push(arena, &survey.own, parameter);
    if (type_role(parameter->type) == ROLE_POINT)
      list_push(arena, &survey.varying, parameter);
  }
  survey_body(&survey, condition);
  return (Obstacle){.reason = survey.reason, .place = survey.place};
}
