// Names from inside Basilisk that programs use all the same. They are no macros, and count only
// where nothing of that name is declared, so a program may have its own.
#include "ast/parse/parser.h"

// attribute-row = "_attribute" "[" expression "]" "." identifier
static Node *parse_attribute_row(Parser *p, const Token *at) {
  if (!is(peek(p), "[") || !is(after(peek(p)), "."))
    fail_at(p, at, "'_attribute' serves one attribute at a time: write _attribute[s.i].name");
  return expression_of(
      p, quote(p, at, "((%T){%R})", core_type(p, at, ROLE_SCALAR), expect_group(p, "[")));
}

// constant-slot = "_constant" "[" expression "]" (assignment-sign assignment)?
// The library must hear of a new value.
static Node *parse_constant_slot(Parser *p, const Token *at) {
  Range slot = expect_group(p, "[");
  Operator op;
  if (!is_assignment(peek(p), &op))
    return expression_of(p, quote(p, at, "(double) tegu_constants[%R]", slot));
  Range sign = single(take_token(p));
  return expression_of(p, quote(p, at,
                                "({ const int tegu_slot = (%R); tegu_constants[tegu_slot] %R %N;"
                                "   tegu_constant (tegu_slot, tegu_constants[tegu_slot]);"
                                "   tegu_constants[tegu_slot]; })",
                                slot, sign, parse_assignment(p)));
}

// The cell around which the innermost foreach_neighbor() or foreach_child() goes, or NULL.
static const Symbol *innermost_centre(const Parser *p) {
  static const char prefix[] = "tegu_centre_";
  for (int at = p->bindings.count - 1; at >= 0; at--) {
    const Symbol *symbol = ((Binding *)p->bindings.items[at])->symbol;
    if (symbol && symbol->name && !strncmp(symbol->name, prefix, sizeof prefix - 1))
      return symbol;
  }
  return NULL;
}

// block-offset = "_k" | "_l" | "_m" | "_n"
// The offsets of a neighbour or a child: the first two, or in three dimensions the last three.
Node *parse_block_offset(Parser *p, const Token *at) {
  const char *name = at->name->chars;
  int direction = name[1] - (p->options->dimension == 3 ? 'l' : 'k');
  bool is_offset =
      name[0] == '_' && direction >= 0 && direction < p->options->dimension && !name[2];
  const Symbol *centre = is_offset ? innermost_centre(p) : NULL;
  if (!centre)
    return NULL;
  const char index[] = {(char)('i' + direction), '\0'};
  return expression_of(p, quote(p, at, "point.level == %s.level ? point.%s - %s.%s : point.%s & 1",
                                centre->name, index, centre->name, index, index));
}

// Cells must come in order to be numbered, so the loop becomes serial.
static Node *point_number(Parser *p, const Token *at) {
  Loop *loop = p->context.loop;
  if (!loop->ordinal) {
    loop->ordinal = arena_take(p->arena, sizeof *loop->ordinal);
    *loop->ordinal = (Symbol){.name = at->name->chars,
                              .type = type_basic(TYPE_INT, false),
                              .place = loop->place,
                              .loop = loop,
                              .usage.may_be_unused = true};
    loop->serial = true;
  }
  return make_name(p, place_of(at), loop->ordinal);
}

void offer_type(Parser *p, const Token *at, const char *name, Type *type) {
  declare(p, quote(p, at, "%s", name).begin, SYMBOL_TYPEDEF, type, false)->usage.gives_way = true;
}

// A solver that has no main() starts itself with _init_solver().
static Node *setup_function(Parser *p, const Token *at) {
  parse_on_the_side(p, quote(p, at, "static void tegu_setup(void);"), (Context){0});
  return make_name(p, place_of(at), core_symbol(p, at, "tegu_setup"));
}

// internal-name = attribute-row | constant-slot | "datasize" | "Events" | "TEPS" | "_NVARMAX"
//               | "_init_solver" | "_k" | block-offset
Node *parse_internal_name(Parser *p, const Token *at) {
  Node *offset = parse_block_offset(p, at);
  if (offset)
    return offset;
  if (is(at, "_k") && p->context.loop)
    return point_number(p, at);
  if (is(at, "_attribute"))
    return parse_attribute_row(p, at);
  if (is(at, "_constant"))
    return parse_constant_slot(p, at);
  if (is(at, "_init_solver"))
    return setup_function(p, at);
  if (is(at, "Events"))
    return expression_of(p, quote(p, at, "tegu_event_table()"));
  if (is(at, "TEPS")) // how near a time must be to an event's, relatively
    return expression_of(p, quote(p, at, "1e-9"));
  if (is(at, "_NVARMAX"))
    return expression_of(p, quote(p, at, "TEGU_MAX_FIELDS"));
  if (is(at, "datasize"))
    return expression_of(p, quote(p, at, "tegu_field_count*sizeof (%s)",
                                  p->options->single_precision ? "float" : "double"));
  return NULL;
}
