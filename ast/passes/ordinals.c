// `_k`: the number of a point within its loop, from 0. Programs use it to fill arrays for output.
#include "ast/passes/passes.h"

static Node *declaration_of(Arena *arena, Symbol *variable, Node *value) {
  Node *node = node_new(arena, NODE_DECLARATION, variable->place);
  node->symbol = variable;
  node->type = variable->type;
  node->text = "";
  node->a = variable->initializer = value;
  return node;
}

// Starts each part with `int _k = count++;`, and returns the declaration of the count.
static Node *count_in_loop(Arena *arena, Loop *loop) {
  Symbol *count = arena_take(arena, sizeof *count);
  *count = (Symbol){.name = arena_format(arena, "tegu_count_%d", loop->number),
                    .type = loop->ordinal->type,
                    .place = loop->place,
                    .is_assigned = true};
  Node name = {NODE_NAME, .place = loop->place, .type = count->type, .symbol = count,
               .text = count->name};
  Node step = {NODE_POSTFIX, OP_INCREMENT, .place = loop->place, .type = count->type, .a = &name};
  for (Part *part = loop->parts; part < loop->parts + loop->part_count; part++) {
    List statements = {0};
    list_push(arena, &statements, declaration_of(arena, loop->ordinal, node_copy(arena, &step)));
    EACH(Node, statement, part->body->list)
      list_push(arena, &statements, statement);
    part->body->list = statements;
  }
  Node zero = {NODE_INTEGER, .place = loop->place, .type = count->type};
  return declaration_of(arena, count, node_copy(arena, &zero));
}

// The loop becomes a block, of the count and the loop.
static void number_within(Node *node, void *arena) {
  if (node->kind != NODE_LOOP)
    node_each_child(node, number_within, arena);
  else if (node->loop->ordinal && !node->loop->ordinal->initializer) {
    Node *statement = node_copy(arena, node);
    *node = (Node){NODE_BLOCK, .place = statement->place};
    list_push(arena, &node->list, count_in_loop(arena, statement->loop));
    list_push(arena, &node->list, statement);
  }
}

void number_points(Unit *unit) {
  EACH(Loop, loop, unit->loops)
    if (loop->ordinal && !loop->ordinal->initializer)
      number_within(loop->function->definition, unit->arena);
}
