// The loops that become plain `for` loops: over lists, neighbours, children and layers.
#include "ast/parse/parser.h"

static Token *find_in(Range header) {
  Token *found = NULL;
  for (Token *at = header.begin; at < header.end; at = after(at)) {
    if (is(at, ";"))
      return NULL;
    if (!found && at > header.begin && is(at, "in"))
      found = at;
  }
  return found;
}

// The type of `scalar s`, or of a variable that is already declared.
static Type *walker_type(Parser *p, Range walker) {
  Range resumed = enter(p, walker);
  Type *type = starts_type(p, 0) ? parse_specifiers(p).type : NULL;
  const Token *name = peek(p);
  if (type)
    expect_identifier(p);
  else
    type = parse_conditional(p)->type;
  leave(p, resumed);
  if (!is_handle(type))
    fail_at(p, name, "only a scalar, vector or tensor can walk a list, and this is a '%s'",
            type_text(p, type));
  return type;
}

static Node *walked_list(Parser *p, Range written, Type *pointer) {
  Node *list = value_of(p, written, pointer);
  if (is_handle(list->type))
    fail_at(p, written.begin, "this is a field, not a list: put it in braces");
  check_assignable(p, pointer, list);
  return list;
}

// list-loop = "for" "(" walker,+ "in" list,+ ")" statement
// The last list decides when to stop.
static void parse_list_loop(Parser *p, const Token *at, Range header) {
  static const char *const first_index[] = {"", "i", "x.i", "x.x.i"};
  Token *in = find_in(header);
  List walkers = range_split(p->arena, (Range){header.begin, in}, ",");
  List lists = range_split(p->arena, (Range){in + 1, header.end}, ",");
  if (walkers.count != lists.count)
    fail_at(p, at, "this loop has %d variables for %d lists", walkers.count, lists.count);
  Tokens start = {0}, step = {0}, fetch = {0};
  Role role = ROLE_NONE;
  int number = 0;
  EACH(Range, walker, walkers) {
    role = type_role(walker_type(p, *walker));
    Type *pointer = type_derived(p->arena, TYPE_POINTER, core_type(p, at, role));
    Node *list = walked_list(p, *(Range *)lists.items[walker_at], pointer);
    number = p->serial++;
    add_quoted(p, &start, at, "%T tegu_list_%d = (%T) %N;", pointer, number, pointer, list);
    add_quoted(p, &step, at, "%s tegu_list_%d++", walker_at ? "," : "", number);
    add_quoted(p, &fetch, at, "%R = *tegu_list_%d;", *walker, number);
    if (range_length(*walker) > 1 && is_identifier(walker->end - 2))
      fetch.items[fetch.count - 5].generated = true; // so that it may go unused
  }
  statements_of(p,
                quote(p, at, "{ %R if (tegu_list_%d) for (; tegu_list_%d->%s >= 0; %R) {%R %R} }",
                      finish(p, &start, at), number, number, first_index[role],
                      finish(p, &step, at), finish(p, &fetch, at), skip_statement(p)));
}

// block-loop = statement
// One flat loop, so that `break` leaves all directions. It visits `side` cells in each, from
// `first` on, x outermost.
static void parse_block_loop(Parser *p, const Token *at, const char *move, Range side,
                             Range first) {
  if (!has_point(p))
    fail_at(p, at, "%s() needs a cell: use it in a grid loop", at->name->chars);
  Tokens count = {0}, offsets = {0};
  int dimension = p->options->dimension, number = p->serial++;
  for (int direction = 0; direction < dimension; direction++) {
    add_quoted(p, &count, at, direction ? "* %R" : "%R", side);
    add_quoted(p, &offsets, at, ", tegu_cell_%d", number);
    for (int inner = direction + 1; inner < dimension; inner++)
      add_quoted(p, &offsets, at, "/ %R", side);
    add_quoted(p, &offsets, at, direction ? "%% %R" : "", side);
    add_quoted(p, &offsets, at, "+ %R", first);
  }
  statements_of(p, quote(p, at,
                         "{ const %T tegu_centre_%d = point;"
                         "  for (int tegu_cell_%d = 0; tegu_cell_%d < %R; tegu_cell_%d++) {"
                         "    %T point = %s (tegu_centre_%d %R); tegu_variables () %R } }",
                         core_type(p, at, ROLE_POINT), number, number, number,
                         finish(p, &count, at), number, core_type(p, at, ROLE_POINT), move, number,
                         finish(p, &offsets, at), skip_statement(p)));
}

// children = "foreach_child" "(" ")" block-loop
static void parse_children(Parser *p, const Token *at, Range header) {
  if (range_length(header) > 0)
    fail_at(p, at, "foreach_child() takes no arguments");
  parse_block_loop(p, at, "tegu_child_of", quote(p, at, "2"), quote(p, at, "0"));
}

// neighbors = "foreach_neighbor" "(" expression? ")" block-loop
static void parse_neighbors(Parser *p, const Token *at, Range header) {
  enum { MAX_WIDTH = 100 };
  int64_t width = p->options->multigrid ? 2 : 1;
  Node *given = range_length(header) > 0 ? expression_of(p, header) : NULL;
  if (!given || (node_constant(given, &width) && width >= 0 && width < MAX_WIDTH)) {
    parse_block_loop(p, at, "tegu_neighbor_of", quote(p, at, "%d", 2 * (int)width + 1),
                     quote(p, at, "-%d", (int)width));
    return;
  }
  Range variable = quote(p, at, "tegu_width_%d", p->serial++);
  statements_of(p, quote(p, at, "const int %R = %N;", variable, given));
  parse_block_loop(p, at, "tegu_neighbor_of", quote(p, at, "(2*%R + 1)", variable),
                   quote(p, at, "-%R", variable));
}

// layers = ("foreach_layer" | "foreach_block" | "foreach_block_inner") "(" ")" statement
//        | "foreach_blockf" "(" field ")" statement
static void parse_layers(Parser *p, const Token *at, Range header) {
  Range body = skip_statement(p);
  if (!p->options->layers) {
    statements_of(p, body);
    return;
  }
  const char *layer = has_point(p) ? "point.l" : "_layer";
  Range count = quote(p, at, is(at, "foreach_blockf") ? "(%R).block" : "nl", header);
  statements_of(p, quote(p, at, "{ for (%s = 0; %s < %R; %s++) %R %s = 0; }", layer, layer, count,
                         layer, body, layer));
}

// diagonalize = "diagonalize" "(" field ")" statement
static void parse_diagonalize(Parser *p, const Token *at, Range header) {
  Node *outer = p->context.diagonal;
  p->context.diagonal = expression_of(p, header);
  if (type_role(p->context.diagonal->type) != ROLE_SCALAR)
    fail_at(p, at, "diagonalize() takes a scalar");
  emit(p, parse_body(p));
  p->context.diagonal = outer;
}

// variables = "tegu_variables" "(" (step "," step "," step)? ")" statement
static void parse_variables(Parser *p, const Token *at, Range header) {
  with_implicit_variables(p, at, header, parse_statement);
}

// iterator = list-loop | neighbors | children | layers | diagonalize | variables
bool parse_iterator(Parser *p) {
  static const struct {
    const char *name;
    void (*parse)(Parser *p, const Token *at, Range header);
  } kinds[] = {{"for", parse_list_loop},           {"foreach_neighbor", parse_neighbors},
               {"foreach_child", parse_children},  {"foreach_layer", parse_layers},
               {"foreach_block", parse_layers},    {"foreach_block_inner", parse_layers},
               {"foreach_blockf", parse_layers},   {"diagonalize", parse_diagonalize},
               {"tegu_variables", parse_variables}};
  Token *at = peek(p);
  if (is(at, "for") && !find_in(inside(at + 1)))
    return false;
  for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
    if (consume(p, kinds[kind].name)) {
      kinds[kind].parse(p, at, expect_group(p, "("));
      return true;
    }
  return false;
}
