// Ends the values of local fields after their last use, and not only with their block.
#include "ast/passes/passes.h"

static bool is_jump(const Node *node) {
  return node->kind == NODE_RETURN || node->kind == NODE_GOTO || node->kind == NODE_BREAK ||
         node->kind == NODE_CONTINUE;
}

typedef struct {
  const Unit *unit;
  const Node *block;
  int statement;
  int last_sight;  // the last statement that may reach any field, or jump
  int last_action; // the last that may reach a field through a copy of its handle
} Uses;

static void note_uses(Node *node, void *context) {
  Uses *uses = context;
  if (node_effects(uses->unit, node) || node->kind == NODE_GOTO)
    uses->last_sight = uses->statement;
  if (node->kind == NODE_CALL || node->kind == NODE_FIELD || node->kind == NODE_LOOP)
    uses->last_action = uses->statement;
  if (node->kind == NODE_NAME && node->symbol && node->symbol->usage.block == uses->block)
    node->symbol->usage.last_use = uses->statement;
  node_each_child(node, note_uses, uses);
}

static void note_copies(Node *node, void *context);

// For a place that looks at a handle, or at its number, and keeps nothing.
static void note_borrowed(Node *handle) {
  while (handle->kind == NODE_MEMBER)
    handle = handle->a;
  if (handle->kind != NODE_NAME)
    note_copies(handle, NULL);
}

static void note_arguments(const Node *call) {
  const Symbol *callee = call->a->kind == NODE_NAME ? call->a->symbol : NULL;
  const List *parameters = callee && callee->usage.is_searched ? &callee->type->parameters : NULL;
  EACH(Node, argument, call->list)
    if (parameters && argument_at < parameters->count &&
        !((Symbol *)parameters->items[argument_at])->usage.is_copied)
      note_borrowed(argument);
    else
      note_copies(argument, NULL);
}

// Marks each variable that is used other than to read or write the field's values, to compare its
// number, or to pass it to a function that does no more than that.
static void note_copies(Node *node, void *context) {
  if (node->kind == NODE_NAME && node->symbol)
    node->symbol->usage.is_copied = true;
  else if (node->kind == NODE_FIELD) {
    note_borrowed(node->a);
    EACH(Node, offset, node->list)
      note_copies(offset, context);
  } else if (node->kind == NODE_BINARY && node->op >= OP_LESS && node->op <= OP_NOT_EQUAL) {
    note_borrowed(node->a);
    note_borrowed(node->b);
  } else if (node->kind == NODE_CALL) {
    note_copies(node->a, context);
    note_arguments(node);
  } else
    node_each_child(node, note_copies, context);
}

static int later(int a, int b) {
  return a > b ? a : b;
}

static void discard_in_block(const Unit *unit, Node *block, List fields) {
  Arena *arena = unit->arena;
  Uses uses = {.unit = unit, .block = block};
  EACH(Node, statement, block->list) {
    if (has_own_cleanup(statement))
      return;
    uses.statement = statement_at;
    if (statement->kind == NODE_DECLARATION)
      statement->symbol->usage.last_use = statement_at;
    note_uses(statement, &uses);
  }
  List *ending = arena_take(arena, block->list.count * sizeof *ending), statements = {0};
  EACH(Symbol, field, fields) {
    int last = later(field->usage.last_use, uses.last_sight);
    bool has_copies = field->usage.is_copied || uses.last_sight > 0;
    if (!field->usage.escapes && !(has_copies && unit->copies_outlive_uses))
      list_push(arena, &ending[has_copies ? later(last, uses.last_action) : last], field);
  }
  EACH(Node, statement, block->list) {
    list_push(arena, &statements, statement);
    if (!is_jump(statement))
      EACH(Symbol, field, ending[statement_at])
        list_push(arena, &statements,
                  node_verbatim(arena, statement->place,
                                arena_format(arena, "tegu_discard(&%s, sizeof %s);", field->name,
                                             field->name)));
  }
  block->list = statements;
}

static void discard_within(Node *node, void *context) {
  Unit *unit = context;
  List fields = {0};
  // The last statement of a ({ }) is its value, and nothing may follow it.
  node_each_child(node->kind == NODE_STATEMENTS ? node->a : node, discard_within, unit);
  if (node->kind == NODE_BLOCK)
    EACH(Node, statement, node->list)
      if (statement->kind == NODE_DECLARATION && statement->symbol->usage.is_local_field)
        list_push(unit->arena, &fields, statement->symbol);
  if (fields.count)
    discard_in_block(unit, node, fields);
}

void discard_early(Unit *unit) {
  if (unit->options->as_written || !unit->options->whole_program ||
      (unit->has_delete_hooks && unit->callbacks.hooks))
    return;
  EACH(Node, item, unit->items)
    if (item->kind == NODE_FUNCTION && item->symbol->is_reachable) {
      note_copies(item, NULL);
      item->symbol->usage.is_searched = true;
      discard_within(item, unit);
    }
}
