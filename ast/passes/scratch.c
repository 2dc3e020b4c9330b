// Outer variables that grid loops use as scratch space: written before they are read, and with no
// value that matters afterwards. Each part of such a loop gets its own copy, so that it can run on
// a device or on several threads.
//
// The search follows each function once, with the set of candidates (or their members) that hold a
// meaningful value. A grid loop empties that set of what it writes, on the way in and on the way
// out, and a candidate that is read while not in the set carries a value between cells.
#include "ast/passes/passes.h"

typedef uint64_t Set;

typedef struct {
  Unit *unit;
  Loop *loop;      // being searched for what it assigns
  List candidates; // Symbol
  int bits;
  Set written;          // by the grid loops in a statement
  Set valid, at_switch; // here, and at the head of the innermost switch
  bool has_labels;
} Search;

static const Node *assigned_part(const Node *node) {
  bool is_step =
      (node->kind == NODE_UNARY || node->kind == NODE_POSTFIX) && node->op >= OP_INCREMENT;
  return node->kind == NODE_ASSIGN || is_step ? node->a : NULL;
}

// The outer variable that a node in a loop assigns, or NULL.
static Symbol *changed_variable(const Loop *loop, const Node *node) {
  Symbol *variable = assigned_part(node) ? root_variable(node->a) : NULL;
  return variable && variable->loop != loop && !loop_reduces(loop, variable) ? variable : NULL;
}

static int bit_count(const Type *type) {
  if (type->kind != TYPE_STRUCT || type_role(type))
    return type->kind == TYPE_ARRAY || type->kind == TYPE_UNION || type->kind == TYPE_UNKNOWN ? 0
                                                                                              : 1;
  return type->record->members.count;
}

static bool can_be_private(const Search *search, const Symbol *variable) {
  bool is_for_loops = variable->usage.mentions == variable->usage.mentions_in_loops;
  bool is_seen_whole = variable->is_global ? search->unit->options->whole_program && is_for_loops
                                           : !variable->is_static || is_for_loops;
  int bits = bit_count(variable->type);
  return is_seen_whole && !variable->usage.escapes && bits > 0 && search->bits + bits <= 64;
}

static void find_candidates(Node *node, void *context) {
  Search *search = context;
  Loop *outer = search->loop;
  search->loop = node->kind == NODE_LOOP ? node->loop : outer;
  search->has_labels |= node->kind == NODE_LABEL || is_landing(node);
  Symbol *variable = search->loop ? changed_variable(search->loop, node) : NULL;
  if (variable && !variable->usage.first_bit && can_be_private(search, variable)) {
    variable->usage.first_bit = search->bits + 1;
    search->bits += bit_count(variable->type);
    list_push(search->unit->arena, &search->candidates, variable);
  }
  node_each_child(node, find_candidates, search);
  search->loop = outer;
}

// What a variable, or a member of it, stands for. Anything else gives the empty set.
static Set set_of(const Node *node) {
  const Node *name = node->kind == NODE_MEMBER ? node->a : node;
  if (name->kind != NODE_NAME || !name->symbol || !name->symbol->usage.first_bit)
    return 0;
  int first = name->symbol->usage.first_bit - 1, count = bit_count(name->type);
  if (name == node)
    return ~(Set)0 >> (64 - count) << first;
  return type_role(name->type) ? 0 : (Set)1 << (first + node->integer);
}

static void find_written(Node *node, void *context) {
  Search *search = context;
  Loop *outer = search->loop;
  search->loop = node->kind == NODE_LOOP ? node->loop : outer;
  // A function that is lent a variable may write any part of it.
  bool lends = (node->op == OP_ADDRESS || is_inner_array(node)) && root_variable(node->a);
  if (search->loop && (lends || changed_variable(search->loop, node))) {
    const Node *part = is_inner_array(node) ? node : node->a;
    while (!set_of(part) && part->kind != NODE_NAME)
      part = part->a;
    search->written |= set_of(part);
  }
  node_each_child(node, find_written, search);
  search->loop = outer;
}

static Set written_by_loops(Search *search, Node *statement) {
  search->written = 0;
  find_written(statement, search);
  return search->written;
}

static void follow(Node *node, void *context);

// Follows code that may not run, and returns what is valid if it does.
static Set follow_branch(Search *search, Node *node) {
  Set before = search->valid;
  if (node)
    follow(node, search);
  Set after = search->valid;
  search->valid = before;
  return after;
}

static void follow_grid_loop(Search *search, Node *node) {
  Loop *loop = node->loop;
  EACH(Node, argument, loop->arguments)
    follow(argument, search);
  EACH(Reduction, reduction, loop->reductions)
    reduction->variable->usage.carries_value = true;
  search->valid &= ~written_by_loops(search, node);
  for (int part = 0; part < loop->part_count; part++)
    follow_branch(search, loop->parts[part].body);
}

// A jump may cut the body short, so nothing that it assigns counts afterwards.
static void follow_repeated(Search *search, Node *node) {
  search->valid &= ~written_by_loops(search, node);
  if (node->a && node->kind != NODE_DO)
    follow(node->a, search);
  if (node->kind == NODE_SWITCH) {
    Set outer = search->at_switch;
    search->at_switch = search->valid;
    follow_branch(search, node->b);
    search->at_switch = outer;
    return;
  }
  follow_branch(search, node->b);
  follow_branch(search, node->kind == NODE_DO ? node->a : node->c);
}

static void follow(Node *node, void *context) {
  Search *search = context;
  if (set_of(node)) {
    if (set_of(node) & ~search->valid)
      root_variable(node)->usage.carries_value = true;
  } else if (node->kind == NODE_ASSIGN && node->op == OP_NONE && set_of(node->a)) {
    follow(node->b, search);
    search->valid |= set_of(node->a);
  } else if (node->kind == NODE_IF || node->kind == NODE_CONDITIONAL) {
    follow(node->a, search);
    search->valid = follow_branch(search, node->b) & follow_branch(search, node->c);
  } else if (node->kind == NODE_BINARY && (node->op == OP_AND || node->op == OP_OR)) {
    follow(node->a, search);
    follow_branch(search, node->b);
  } else if (node->kind == NODE_CASE)
    search->valid &= search->at_switch;
  else if (node->kind == NODE_LOOP)
    follow_grid_loop(search, node);
  else if (node->kind == NODE_FOR || node->kind == NODE_DO || node->kind == NODE_SWITCH)
    follow_repeated(search, node);
  else
    node_each_child(node, follow, search);
}

static void find_globals_read(Node *node, void *context) {
  Search *search = context;
  Symbol *named = node->kind == NODE_NAME ? node->symbol : NULL;
  if (named && named->is_global && named->usage.is_changed_by_loops && !named->usage.first_bit)
    named->usage.carries_value = true;
  node_each_child(node, find_globals_read, search);
}

static void search_function(Unit *unit, Node *function) {
  Search search = {.unit = unit, .valid = ~(Set)0};
  find_candidates(function, &search);
  EACH(Symbol, variable, search.candidates) {
    variable->usage.is_scratch = true;
    variable->usage.carries_value |= search.has_labels;
    if (variable->is_global || variable->is_static) // it comes from an earlier call
      search.valid &=
          ~set_of(&(Node){.kind = NODE_NAME, .symbol = variable, .type = variable->type});
  }
  if (search.candidates.count)
    follow(function, &search);
  find_globals_read(function, &search);
  EACH(Symbol, variable, search.candidates)
    variable->usage.first_bit = 0;
}

// ---- The copies

typedef struct {
  Arena *arena;
  Loop *loop;
  List originals; // Symbol, of the part
} Rewrite;

static void note_changes(Node *node, void *context) {
  Rewrite *rewrite = context;
  Symbol *variable = changed_variable(rewrite->loop, node);
  if (variable)
    variable->usage.is_changed_by_loops = true;
  node_each_child(node, note_changes, rewrite);
}

static void make_copies(Node *node, void *context) {
  Rewrite *rewrite = context;
  Symbol *variable = changed_variable(rewrite->loop, node);
  if (variable && (!variable->usage.is_scratch || variable->usage.carries_value))
    rewrite->loop->changes_outer = true;
  else if (variable && !variable->usage.stand_in) {
    Symbol *copy = arena_take(rewrite->arena, sizeof *copy);
    *copy = (Symbol){.name = arena_format(rewrite->arena, "tegu_own_%s", variable->name),
                     .type = variable->type,
                     .place = rewrite->loop->place,
                     .loop = rewrite->loop,
                     .is_assigned = true,
                     .address_taken = variable->address_taken,
                     .usage.may_be_unused = true};
    variable->usage.stand_in = copy;
    variable->usage.may_be_unused = true;
    list_push(rewrite->arena, &rewrite->originals, variable);
  }
  node_each_child(node, make_copies, rewrite);
}

static void use_copies(Node *node, void *context) {
  if (node->kind == NODE_NAME && node->symbol && node->symbol->usage.stand_in) {
    node->symbol = node->symbol->usage.stand_in;
    node->text = node->symbol->name;
  }
  node_each_child(node, use_copies, context);
}

// A struct keeps the members that the loop does not write.
static Node *first_value(Arena *arena, Symbol *original, Place place) {
  bool has_value = original->initializer || original->is_parameter ||
                   original->usage.mentions > original->usage.mentions_in_loops;
  Node *value = node_new(arena, original->type->record ? NODE_BRACES : NODE_INTEGER, place);
  value->type = original->type->record ? original->type : type_basic(TYPE_INT, false);
  if (has_value && bit_count(original->type) > 1) {
    value->kind = NODE_NAME;
    value->symbol = original;
    value->text = original->name;
  }
  return value;
}

static void rewrite_part(Arena *arena, Loop *loop, Node *body) {
  Rewrite rewrite = {.arena = arena, .loop = loop};
  make_copies(body, &rewrite);
  if (!rewrite.originals.count)
    return;
  use_copies(body, NULL);
  List statements = {0};
  EACH(Symbol, original, rewrite.originals) {
    Node *declaration = node_new(arena, NODE_DECLARATION, loop->place);
    declaration->symbol = original->usage.stand_in;
    declaration->type = original->type;
    declaration->text = "";
    declaration->a = declaration->symbol->initializer = first_value(arena, original, loop->place);
    original->usage.stand_in = NULL;
    list_push(arena, &statements, declaration);
  }
  EACH(Node, statement, body->list)
    list_push(arena, &statements, statement);
  body->list = statements;
}

void privatise_scratch(Unit *unit) {
  EACH(Loop, loop, unit->loops)
    for (int part = 0; part < loop->part_count; part++)
      note_changes(loop->parts[part].body, &(Rewrite){.loop = loop});
  const Symbol *done = NULL;
  EACH(Loop, loop, unit->loops)
    if (loop->function != done && !unit->options->as_written) {
      done = loop->function;
      search_function(unit, done->definition);
    }
  EACH(Loop, loop, unit->loops)
    for (int part = 0; part < loop->part_count; part++)
      rewrite_part(unit->arena, loop, loop->parts[part].body);
}
