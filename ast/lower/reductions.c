// Reduction clauses.
#include "ast/parse/parser.h"

bool loop_reduces(const Loop *loop, const Symbol *variable) {
  EACH(Reduction, reduction, loop->reductions)
    if (reduction->variable == variable)
      return true;
  return false;
}

bool is_extremum(const Reduction *reduction) {
  return reduction->op == REDUCE_MIN || reduction->op == REDUCE_MAX;
}

const Type *reduced_element(const Reduction *reduction) {
  return reduction->count ? reduction->variable->type->base : reduction->variable->type;
}

int numbers_per_element(const Reduction *reduction) {
  const Type *element = reduced_element(reduction);
  return (int)(type_size(element) / type_size(type_numbers(element)));
}

const char *reduction_kind(Arena *arena, const Reduction *reduction) {
  static const char *const operators[] = {"SUM", "MIN", "MAX", "OR"};
  static const char *const types[] = {
      [TYPE_BOOL] = "BOOL",   [TYPE_CHAR] = "CHAR",    [TYPE_SHORT] = "SHORT",
      [TYPE_INT] = "INT",     [TYPE_LONG] = "LONG",    [TYPE_LONG_LONG] = "LONG",
      [TYPE_FLOAT] = "FLOAT", [TYPE_DOUBLE] = "DOUBLE"};
  const Type *number = type_numbers(reduced_element(reduction));
  const char *type = types[number->kind];
  if (number->is_unsigned && number->kind != TYPE_BOOL)
    type = number->kind == TYPE_INT ? "UNSIGNED" : arena_format(arena, "UNSIGNED_%s", type);
  return arena_format(arena, "TEGU_HOST_%s, TEGU_%s", type, operators[reduction->op]);
}

// reducer = "+" | "min" | "max" | "||"
static Reducer parse_reducer(Parser *p) {
  static const char *const spellings[] = {"+", "min", "max", "||"};
  for (Reducer op = REDUCE_SUM; op <= REDUCE_OR; op++)
    if (consume(p, spellings[op]))
      return op;
  fail_at(p, peek(p), "a reduction takes +, min, max or ||, as in reduction(+:sum)");
}

static void check_reduction(Parser *p, const Loop *loop, const Token *name,
                            const Reduction *added) {
  const Type *type = added->variable->type;
  bool has_elements = type->kind == TYPE_ARRAY || type->kind == TYPE_POINTER;
  if (has_elements != (added->count != NULL))
    fail_at(p, name,
            has_elements ? "say how many elements are reduced, as in %s[:n]"
                         : "'%s' is not an array: remove the brackets",
            name->name->chars);
  if (!type_numbers(has_elements ? type->base : type) || type->is_const)
    fail_at(p, name, "'%s' is a '%s': only numbers, coord, mat3 and arrays of them can be reduced",
            name->name->chars, type_text(p, type));
  if (loop_reduces(loop, added->variable))
    fail_at(p, name, "'%s' is reduced twice: give each reduction its own variable",
            name->name->chars);
}

// reduced-variable = identifier ("[" "0"? ":" expression "]")?
static void parse_reduced_variable(Parser *p, Loop *loop, Reducer op) {
  const Token *name = expect_identifier(p);
  Reduction *reduction = arena_take(p->arena, sizeof *reduction);
  reduction->op = op;
  reduction->variable = lookup(p, name->name);
  if (!reduction->variable || reduction->variable->kind != SYMBOL_VARIABLE)
    fail_at(p, name, "'%s' is not a variable: declare it before the loop", name->name->chars);
  if (is(peek(p), "[")) {
    Range resumed = enter(p, expect_group(p, "["));
    consume(p, "0");
    expect(p, ":");
    reduction->count = parse_expression(p);
    leave(p, resumed);
  }
  const Type *type = reduction->variable->type;
  if (!reduction->count && type->kind == TYPE_ARRAY && type->length > 0 && type->length < INT32_MAX)
    reduction->count = make_integer(p, place_of(name), type->length);
  check_reduction(p, loop, name, reduction);
  if (loop->reductions.count == MAX_ITEMS)
    fail_at(p, name, "a loop takes at most %d reductions: use an array", MAX_ITEMS);
  use_symbol(p, reduction->variable);
  reduction->variable->is_assigned |= reduction->variable->type->kind != TYPE_POINTER;
  list_push(p->arena, &loop->reductions, reduction);
}

// reduction = "reduction" "(" reducer ":" reduced-variable,+ ")"
void parse_reduction(Parser *p, Loop *loop) {
  Range resumed = enter(p, expect_group(p, "("));
  Reducer op = parse_reducer(p);
  expect(p, ":");
  do
    parse_reduced_variable(p, loop, op);
  while (consume(p, ","));
  leave(p, resumed);
}

void reduce_over_ranks(Parser *p, const Token *at, Range clauses) {
  Loop holder = {0};
  Range resumed = enter(p, clauses);
  while (consume(p, "reduction"))
    parse_reduction(p, &holder);
  leave(p, resumed);
  EACH(Reduction, reduction, holder.reductions)
    statements_of(p, quote(p, at, "tegu_ranks_all_reduce(%s %s, %N * %d, %s);",
                           reduction->count ? "" : "&", reduction->variable->name,
                           reduction->count ? reduction->count : make_integer(p, place_of(at), 1),
                           numbers_per_element(reduction), reduction_kind(p->arena, reduction)));
}
