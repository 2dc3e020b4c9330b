// Two passes that let loops fuse past a reduction: late waits, and early ends of local fields.
#include "ast/passes.h"

#include <string.h>

static Node *verbatim(Arena *arena, Place place, const char *text) {
  Node *node = node_new(arena, NODE_VERBATIM, place);
  node->text = text;
  return node;
}

static bool is_jump(const Node *node) {
  return node->kind == NODE_RETURN || node->kind == NODE_GOTO || node->kind == NODE_BREAK ||
         node->kind == NODE_CONTINUE;
}

// ---- Waits

enum { MAX_PENDING = 64 };

typedef struct {
  const List *pending; // Symbol
  int loops, switches; // around the node, within the statement
  bool found;
} Need;

static bool holds(const List *list, const void *item) {
  for (int at = 0; at < list->count; at++)
    if (list->items[at] == item)
      return true;
  return false;
}

// Looks for a mention of a pending result, or a way in or out of the statement.
static void find_need(Node *node, void *context) {
  Need *need = context;
  if (node->kind == NODE_LOOP)
    EACH(Reduction, reduction, node->loop->reductions)
      need->found |= holds(need->pending, reduction->variable);
  need->found |=
      (node->kind == NODE_NAME && holds(need->pending, node->symbol)) ||
      node->kind == NODE_RETURN || node->kind == NODE_GOTO || node->kind == NODE_LABEL ||
      node->kind == NODE_FUNCTION || (node->kind == NODE_CONTINUE && !need->loops) ||
      ((node->kind == NODE_BREAK || node->kind == NODE_CASE) && !need->loops && !need->switches);
  if (need->found)
    return;
  bool is_loop = node->kind == NODE_FOR || node->kind == NODE_DO || node->kind == NODE_LOOP;
  need->loops += is_loop;
  need->switches += node->kind == NODE_SWITCH;
  node_each_child(node, find_need, need);
  need->loops -= is_loop;
  need->switches -= node->kind == NODE_SWITCH;
}

static void sink_in_statement(Arena *arena, Node *statement, List *pending);

// Whether something other than a later statement of the function could read it.
static bool is_exposed(const Symbol *variable) {
  return variable->is_global || variable->is_static || variable->usage.escapes ||
         variable->type->kind == TYPE_POINTER || variable->type->kind == TYPE_ARRAY;
}

static void add_wait(Arena *arena, List *statements, Place place, List *pending) {
  list_push(arena, statements, verbatim(arena, place, "tegu_wait_for_results();"));
  pending->count = 0;
}

// Results that outlive the block are added to `outer`, unless that is NULL.
static void sink_in_block(Arena *arena, Node *block, List *outer) {
  List statements = {0}, pending = {0};
  Place place = block->place;
  EACH(Node, statement, block->list) {
    Need need = {.pending = &pending};
    place = statement->place;
    if (pending.count)
      find_need(statement, &need);
    if (need.found)
      add_wait(arena, &statements, place, &pending);
    list_push(arena, &statements, statement);
    int earlier = pending.count;
    sink_in_statement(arena, statement, &pending);
    for (int at = earlier; at < pending.count; at++)
      if (is_exposed(pending.items[at]) || at >= MAX_PENDING)
        add_wait(arena, &statements, place, &pending);
  }
  EACH(Symbol, variable, pending)
    if (!outer || variable->usage.block == block)
      add_wait(arena, &statements, place, &pending);
  EACH(Symbol, variable, pending)
    list_push(arena, outer, variable);
  block->list = statements;
}

static void sink_within(Node *node, void *arena) {
  if (node->kind == NODE_BLOCK)
    sink_in_block(arena, node, NULL);
  else
    node_each_child(node, sink_within, arena);
}

static void sink_in_statement(Arena *arena, Node *statement, List *pending) {
  if (statement->kind == NODE_LOOP) {
    EACH(Reduction, reduction, statement->loop->reductions)
      list_push(arena, pending, reduction->variable);
  } else if (statement->kind == NODE_BLOCK)
    sink_in_block(arena, statement, pending);
  else if (statement->kind == NODE_IF) {
    sink_within(statement->a, arena);
    sink_in_block(arena, statement->b, pending);
    if (statement->c)
      sink_in_block(arena, statement->c, pending);
  } else
    sink_within(statement, arena);
}

void sink_waits(Unit *unit) {
  const Symbol *done = NULL;
  EACH(Loop, loop, unit->loops)
    if (loop->reductions.count && loop->function != done) {
      done = loop->function;
      sink_within(done->definition, unit->arena);
    }
}

// ---- Local fields

typedef struct {
  const Node *block;
  int statement;
  int last_sight;  // the last statement that may reach any field, through `all`
  int last_action; // the last that may reach a field through a copy of its handle
} Uses;

static bool may_see_all(const Node *node) {
  const Symbol *named =
      node->kind == NODE_CALL && node->a->kind == NODE_NAME ? node->a->symbol : NULL;
  if (node->kind == NODE_NAME)
    return node->symbol && node->symbol->is_global &&
           (strcmp(node->symbol->name, "all") == 0 || strcmp(node->symbol->name, "baseblock") == 0);
  if (node->kind != NODE_CALL || (named && named->is_system) ||
      (!named && node->a->kind == NODE_NAME))
    return node->kind == NODE_GOTO;
  if (!named || named->kind != SYMBOL_FUNCTION)
    return true;
  // Of the library's functions, those that make fields and constants are known to be harmless.
  if (!named->definition)
    return strcmp(named->name, "tegu_new") != 0 && strcmp(named->name, "tegu_constant") != 0;
  return !named->usage.keeps_to_arguments;
}

static void note_uses(Node *node, void *context) {
  Uses *uses = context;
  if (may_see_all(node))
    uses->last_sight = uses->statement;
  if (node->kind == NODE_CALL || node->kind == NODE_FIELD)
    uses->last_action = uses->statement;
  if (node->kind == NODE_NAME && node->symbol && node->symbol->usage.block == uses->block)
    node->symbol->usage.last_use = uses->statement;
  node_each_child(node, note_uses, uses);
}

// A handle that is only ever indexed has no copies.
static void note_copies(Node *node, void *context) {
  if (node->kind == NODE_NAME && node->symbol)
    node->symbol->usage.is_copied = true;
  if (node->kind != NODE_FIELD) {
    node_each_child(node, note_copies, context);
    return;
  }
  Node *field = node->a;
  while (field->kind == NODE_MEMBER)
    field = field->a;
  if (field->kind != NODE_NAME)
    note_copies(field, context);
  EACH(Node, offset, node->list)
    note_copies(offset, context);
}

static int later(int a, int b) {
  return a > b ? a : b;
}

static void discard_in_block(Arena *arena, Node *block, List fields) {
  Uses uses = {.block = block};
  EACH(Node, statement, block->list) {
    uses.statement = statement_at;
    if (statement->kind == NODE_DECLARATION)
      statement->symbol->usage.last_use = statement_at;
    note_uses(statement, &uses);
  }
  List *ending = arena_take(arena, block->list.count * sizeof *ending), statements = {0};
  EACH(Symbol, field, fields) {
    int last = later(field->usage.last_use, uses.last_sight);
    bool has_copies = field->usage.is_copied || uses.last_sight > 0;
    list_push(arena, &ending[has_copies ? later(last, uses.last_action) : last], field);
  }
  EACH(Node, statement, block->list) {
    list_push(arena, &statements, statement);
    if (!is_jump(statement))
      EACH(Symbol, field, ending[statement_at])
        list_push(arena, &statements,
                  verbatim(arena, statement->place,
                           arena_format(arena, "tegu_discard(&%s, sizeof %s);", field->name,
                                        field->name)));
  }
  block->list = statements;
}

static void discard_within(Node *node, void *arena) {
  List fields = {0};
  node_each_child(node, discard_within, arena);
  if (node->kind == NODE_BLOCK)
    EACH(Node, statement, node->list)
      if (statement->kind == NODE_DECLARATION && statement->symbol->usage.is_local_field)
        list_push(arena, &fields, statement->symbol);
  if (fields.count)
    discard_in_block(arena, node, fields);
}

void discard_early(Unit *unit) {
  EACH(Node, item, unit->items)
    if (item->kind == NODE_FUNCTION && item->symbol->is_reachable) {
      Uses uses = {.block = item, .statement = 1};
      note_uses(item, &uses);
      item->symbol->usage.keeps_to_arguments = !uses.last_sight;
      note_copies(item, NULL);
      discard_within(item, unit->arena);
    }
}
