// einstein_sum(): members named by its letters stand for x, y and z in turn.
#include "ast/parse/parser.h"

enum { MAX_LETTERS = 8 };

typedef struct {
  int of[MAX_LETTERS];
} Counts;

int einstein_index(const Parser *p, const Token *letter) {
  for (const Token *index = p->context.indices.begin; index < p->context.indices.end; index++)
    if (index->name == letter->name)
      return (int)(index - p->context.indices.begin) / 2;
  return -1;
}

static void count_letters(Node *node, void *counts) {
  if (node->letter)
    ((Counts *)counts)->of[node->letter - 1]++;
  node_each_child(node, count_letters, counts);
}

typedef struct {
  Parser *p;
  int letter, direction;
} Choice;

static void choose(Node *node, void *context) {
  const Choice *choice = context;
  node_each_child(node, choose, context);
  if (node->letter != choice->letter + 1)
    return;
  const char *name = &"x\0y\0z"[2 * choice->direction];
  const Node *member = make_member(choice->p, node->place, node->a, name);
  if (!member)
    unit_fail(choice->p->unit, node->place, "einstein_sum() needs a member '%s' here", name);
  *node = *member;
}

static Node *chosen(Parser *p, const Node *node, int letter, int direction) {
  Node *copy = node_copy(p->arena, node);
  choose(copy, &(Choice){p, letter, direction});
  return copy;
}

typedef struct {
  Parser *p;
  Counts totals; // 0 for a letter that is free, or summed by now
  Counts below;  // of the children visited so far
  bool is_part;  // the node is the object of a member or of a field access
} Sum;

// Sums each letter over the smallest subexpression that holds all its uses.
static void sum_letters(Node *node, void *context) {
  Sum *sum = context;
  Counts siblings = sum->below;
  bool is_part = sum->is_part;
  sum->below = (Counts){0};
  sum->is_part = node->kind == NODE_MEMBER || node->kind == NODE_FIELD;
  node_each_child(node, sum_letters, sum);
  if (node->letter)
    sum->below.of[node->letter - 1]++;
  for (int letter = 0; letter < MAX_LETTERS; letter++) {
    int total = sum->totals.of[letter];
    if (total && sum->below.of[letter] == total && !is_part && type_is_number(node->type)) {
      Node *terms = chosen(sum->p, node, letter, 0);
      for (int direction = 1; direction < sum->p->options->dimension; direction++)
        terms = make_binary(sum->p, node->place, OP_ADD, terms,
                            chosen(sum->p, node, letter, direction));
      *node = *terms;
      sum->totals.of[letter] = 0;
    }
    sum->below.of[letter] += siblings.of[letter];
  }
  sum->is_part = is_part;
}

static void sum_over(Parser *p, Node *value, Counts free) {
  Sum sum = {.p = p};
  count_letters(value, &sum.totals);
  for (int letter = 0; letter < MAX_LETTERS; letter++)
    sum.totals.of[letter] *= !free.of[letter];
  sum_letters(value, &sum);
}

// Makes a block of the statement for each choice of its letters, the first outermost.
static void repeat(Parser *p, Node *statement) {
  Counts counts = {0};
  count_letters(statement, &counts);
  for (int letter = 0; letter < MAX_LETTERS; letter++)
    if (counts.of[letter]) {
      Node block = {.kind = NODE_BLOCK, .place = statement->place};
      for (int direction = 0; direction < p->options->dimension; direction++) {
        Node *copy = chosen(p, statement, letter, direction);
        repeat(p, copy);
        list_push(p->arena, &block.list, copy);
      }
      *statement = block;
      return;
    }
}

static void expand(Node *node, void *parser) {
  if (node->kind < NODE_BLOCK)
    sum_over(parser, node, (Counts){0});
  else if (node->kind != NODE_EXPRESSION)
    node_each_child(node, expand, parser);
  else {
    if (node->a->kind == NODE_ASSIGN) {
      Counts free = {0};
      count_letters(node->a->a, &free);
      sum_over(parser, node->a->b, free);
    }
    repeat(parser, node);
  }
}

// einstein-sum = "einstein_sum" "(" identifier,+ ")" statement
bool parse_einstein_sum(Parser *p) {
  const Token *at = peek(p);
  if (!consume(p, "einstein_sum"))
    return false;
  Range outer = p->context.indices, letters = expect_group(p, "(");
  Range resumed = enter(p, letters);
  do
    expect_identifier(p);
  while (consume(p, ","));
  leave(p, resumed);
  if (outer.begin || range_length(letters) > 2 * MAX_LETTERS)
    fail_at(p, at, "einstein_sum() takes up to %d letters, and cannot nest", MAX_LETTERS);
  p->context.indices = letters;
  Node *body = parse_body(p);
  p->context.indices = outer;
  expand(body, p);
  emit(p, body);
  return true;
}
