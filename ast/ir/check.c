// What can be told before a run about the loops that no device will take.
#include "ast/ir/encoder.h"

typedef struct {
  Arena *arena;
  List own;     // Symbol: the variables that each point has to itself
  List visited; // Symbol: functions
  const char *reason;
  Place place;
} Survey;

static void object(Survey *survey, const Node *node, const char *format, const char *name) {
  if (survey->reason)
    return;
  survey->reason = arena_format(survey->arena, format, name);
  survey->place = node->place;
}

// The variable that holds an assigned place, or NULL if it is behind a pointer or in a field.
static const Symbol *holder(const Node *place) {
  while (place->kind == NODE_MEMBER ||
         (place->kind == NODE_INDEX && place->a->type->kind == TYPE_ARRAY))
    place = place->a;
  return place->kind == NODE_NAME ? place->symbol : NULL;
}

static void survey_node(Node *node, void *context);

static void survey_call(Survey *survey, const Node *call) {
  const Node *callee = call->a;
  Symbol *function = callee->symbol;
  if (callee->kind != NODE_NAME || (function && function->kind != SYMBOL_FUNCTION))
    return;
  if (!function || !function->definition || function->is_system) {
    if (!ir_is_maths(callee->text) && !ir_is_block_move(callee->text))
      object(survey, call, "it calls %s", callee->text);
  } else if (!ir_list_has(&survey->visited, function)) {
    list_push(survey->arena, &survey->visited, function);
    const Node *definition = function->definition;
    EACH(Symbol, parameter, (definition->type ? definition->type : function->type)->parameters) {
      list_push(survey->arena, &survey->own, parameter);
    }
    survey_node(definition->a, survey);
  }
}

static void survey_node(Node *node, void *context) {
  Survey *survey = context;
  bool steps = node->op == OP_INCREMENT || node->op == OP_DECREMENT;
  if (node->kind == NODE_DECLARATION && node->symbol && !node->symbol->is_static) {
    list_push(survey->arena, &survey->own, node->symbol);
  } else if (node->kind == NODE_ASSIGN || steps) {
    const Symbol *variable = holder(node->a);
    if (variable && !ir_list_has(&survey->own, variable))
      object(survey, node, "it changes the outer variable '%s'", variable->name);
  } else if (node->kind == NODE_CALL) {
    survey_call(survey, node);
  } else if (node->kind == NODE_LOOP) {
    object(survey, node, "it runs %s", "another grid loop");
  }
  node_each_child(node, survey_node, survey);
}

static Survey survey_loop(Arena *arena, const Loop *loop) {
  Survey survey = {.arena = arena};
  list_push(arena, &survey.own, loop->point);
  EACH(Reduction, reduction, loop->reductions) {
    list_push(arena, &survey.own, reduction->variable);
  }
  for (int part = 0; part < loop->part_count; part++)
    survey_node(loop->parts[part].body, &survey);
  return survey;
}

int ir_report_host_loops(const Ir *ir, Text *out) {
  int count = 0;
  EACH(Site, site, ir->sites) {
    const Loop *loop = site->loop;
    if (loop->cpu || loop->serial || loop->kind >= LOOP_POINT)
      continue;
    Survey survey = survey_loop(ir->arena, loop);
    if (!survey.reason)
      continue;
    text_add(out, "%s:%d: note: this loop runs on the host, because %s (%s:%d)\n", loop->place.file,
             loop->place.line, survey.reason, survey.place.file, survey.place.line);
    count++;
  }
  return count;
}
