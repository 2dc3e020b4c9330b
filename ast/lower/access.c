// Values and attributes of fields, and moves of the current point.
#include "ast/parse/parser.h"

static Symbol *current_point(Parser *p) {
  Symbol *point = lookup(p, name_of(p, "point"));
  return point && point->kind == SYMBOL_VARIABLE && type_role(point->type) == ROLE_POINT ? point
                                                                                         : NULL;
}

bool has_point(Parser *p) {
  return current_point(p);
}

static Node *point_node(Parser *p, const Token *at) {
  if (!has_point(p))
    fail_at(p, at,
            "a field has values only in a grid loop such as foreach(), or where there is a "
            "'Point point': use interpolate() to read it at a position");
  return make_name(p, place_of(at), current_point(p));
}

static Node *offset_of(Parser *p, Range written) {
  Node *offset = expression_of(p, written);
  if (type_is_integer(offset->type) || offset->type->kind == TYPE_UNKNOWN)
    return offset;
  return expression_of(p, quote(p, written.begin, "(int) %N", offset));
}

// Adds three offsets and a layer to `node`, turned as the `bracket` that they are in.
static void add_offsets(Parser *p, Node *node, const Token *bracket, List written) {
  int dimension = p->options->dimension;
  if (written.count > 3)
    fail_at(p, bracket, "a field takes at most three offsets");
  Node *offsets[4] = {0};
  EACH(Range, piece, written) {
    int place = (piece_at + bracket->turn.offsets[piece_at]) % 3;
    if (place < dimension || (place == 2 && p->options->layers))
      offsets[place < dimension ? place : 3] = offset_of(p, *piece);
  }
  for (int place = 0; place < (node->kind == NODE_FIELD ? 4 : 3); place++)
    list_push(p->arena, &node->list,
              offsets[place] ? offsets[place] : make_integer(p, node->place, 0));
}

static Node *make_move(Parser *p, const Token *bracket, Node *from, Anchor anchor, List offsets) {
  Node *node = new_node(p, NODE_MOVE, bracket);
  node->b = from;
  node->anchor = anchor;
  add_offsets(p, node, bracket, offsets);
  return finished(p, node, core_type(p, bracket, ROLE_POINT));
}

// Under diagonalize(), the field is 1 at the current cell and 0 elsewhere.
static Node *diagonal_value(Parser *p, const Token *at, const Node *access) {
  Tokens tokens = {0};
  add_quoted(p, &tokens, at, "(1");
  EACH(Node, offset, access->list) {
    int64_t value;
    if (!node_constant(offset, &value))
      add_quoted(p, &tokens, at, "&& %N == 0", offset);
    else if (value != 0)
      return expression_of(p, quote(p, at, "0."));
  }
  add_quoted(p, &tokens, at, ") ? 1. : 0.");
  return expression_of(p, tokens.count == 7 ? quote(p, at, "1.") : finish(p, &tokens, at));
}

static Node *make_field(Parser *p, const Token *bracket, Node *field, Anchor anchor, List offsets) {
  if (type_role(field->type) != ROLE_SCALAR)
    fail_at(p, bracket, "a '%s' has no values of its own%s", type_text(p, field->type),
            is_handle(field->type) ? ": take a component, as in u.x[]" : "");
  Node *node = new_node(p, NODE_FIELD, bracket);
  node->a = field;
  node->b = point_node(p, bracket);
  if (anchor != FROM_POINT)
    node->b = make_move(p, bracket, node->b, anchor, (List){0});
  add_offsets(p, node, bracket, offsets);
  if (p->context.diagonal && node_same_variable(p->context.diagonal, field))
    return diagonal_value(p, bracket, node);
  return finished(p, node,
                  type_basic(p->options->single_precision ? TYPE_FLOAT : TYPE_DOUBLE, false));
}

static bool is_side(Parser *p, Range index) {
  const Symbol *named = range_length(index) == 1 ? lookup(p, index.begin->name) : NULL;
  return named && named->is_global && !p->context.loop &&
         (side_direction(index.begin) >= 0 ||
          (named->type->spelling && strcmp(named->type->spelling, "bid") == 0));
}

// field-access = field "[" offset,* "]" | condition | field "[" "]" "=" constant-field
// The last two stand outside loops.
Node *parse_field_access(Parser *p, Node *field, Range written) {
  Token *bracket = peek(p);
  Range group = inside(bracket);
  bool is_set = is(peek_at(p, bracket->span + 1), "=");
  if (is_set && range_length(group) > 0 && (!has_point(p) || is_side(p, group)))
    return parse_condition(p, field, written);
  p->at = after(bracket);
  if (is_set && !has_point(p) && (field->type->maybe_constant || field->kind != NODE_NAME)) {
    take_token(p);
    return make_assign(p, field->place, OP_NONE, field, parse_constant_field(p, field->type));
  }
  if (range_length(group) == 1 && is(group.begin, "ghost") && !lookup(p, group.begin->name)) {
    group = quote(p, bracket, p->options->dimension == 3 ? "[ig, jg, kg]" : "[ig, jg]");
    bracket = group.begin;
  }
  return make_field(p, bracket, field, FROM_POINT, range_split(p->arena, inside(bracket), ","));
}

// stencil-call = ("val" | "fine" | "coarse") "(" field ("," offset)* ")"
//              | ("neighbor" | "neighborp" | "allocated" | "child" | "aparent") "(" offset,* ")"
Node *parse_stencil_call(Parser *p) {
  static const struct {
    const char *name;
    NodeKind kind;
    Anchor anchor;
    bool takes_origin; // a field, or for the translator's own use a Point
  } calls[] = {{"val", NODE_FIELD, FROM_POINT, true},
               {"fine", NODE_FIELD, FROM_CHILD, true},
               {"coarse", NODE_FIELD, FROM_PARENT, true},
               {"neighbor", NODE_MOVE, FROM_POINT, false},
               {"neighborp", NODE_MOVE, FROM_POINT, false},
               {"allocated", NODE_MOVE, FROM_POINT, false},
               {"child", NODE_MOVE, FROM_CHILD, false},
               {"aparent", NODE_MOVE, FROM_PARENT, false},
               {"tegu_parent_of", NODE_MOVE, FROM_PARENT, true},
               {"tegu_neighbor_of", NODE_MOVE, FROM_POINT, true},
               {"tegu_child_of", NODE_MOVE, FROM_CHILD, true}};
  const Token *name = peek(p), *bracket = peek_at(p, 1);
  const Symbol *own = lookup(p, name->name);
  if (!is(bracket, "(") ||
      (own && (own->kind == SYMBOL_FUNCTION || own->type->kind == TYPE_POINTER)))
    return NULL;
  for (size_t at = 0; at < sizeof calls / sizeof *calls; at++) {
    if (!is(name, calls[at].name))
      continue;
    take_token(p);
    List offsets = range_split(p->arena, expect_group(p, "("), ",");
    if (calls[at].takes_origin && offsets.count == 0)
      fail_at(p, name, "%s() takes a field first", calls[at].name);
    Node *origin =
        calls[at].takes_origin ? expression_of(p, *(Range *)offsets.items[0]) : point_node(p, name);
    if (calls[at].takes_origin)
      offsets = (List){offsets.items + 1, offsets.count - 1, 0};
    if (calls[at].kind == NODE_FIELD)
      return make_field(p, bracket, origin, calls[at].anchor, offsets);
    Node *move = make_move(p, bracket, origin, calls[at].anchor, offsets);
    return is(name, "allocated")
               ? expression_of(p, quote(p, name, "tegu_allocated(%N, 0, 0, 0)", move))
               : move;
  }
  return NULL;
}

// ---- Members

static Node *attribute_in(Parser *p, const Token *name, Symbol *table, Node *field) {
  Place place = place_of(name);
  int path[MAX_MEMBER_PATH];
  const Record *record = table && table->type->base ? table->type->base->record : NULL;
  if (!record || !find_member(record, name->name->chars, path, MAX_MEMBER_PATH))
    return NULL;
  Node *row = make_index(p, place, make_name(p, place, table), make_member(p, place, field, "i"));
  return make_member(p, place, row, name->name->chars);
}

static Node *make_attribute(Parser *p, const Token *name, Node *field) {
  Node *node = attribute_in(p, name, core_symbol(p, name, "tegu_fields"), field);
  Token *block = name->name->attributes; // an attribute may be used above its declaration
  if (!node && !name->name->attribute_table && block)
    parse_on_the_side(p, (Range){block, after(block + 1)}, (Context){0});
  if (!node && !(node = attribute_in(p, name, name->name->attribute_table, field)))
    fail_at(p, name, "fields have no attribute '%s': %s", name->name->chars,
            strlen(name->name->chars) == 1 ? "this is a scalar, which has no components"
                                           : "include the solver that declares it");
  return node;
}

// The direction that a member of a vector or tensor stands for, or -1.
static int direction_of(const Parser *p, const Token *name) {
  static const char letters[] = "xyzntr";
  const char *found = name->name->chars[1] ? NULL : strchr(letters, name->name->chars[0]);
  int place = found ? (int)(found - letters) : -1, dimension = p->options->dimension;
  if (place < 3)
    return place;
  return place - 3 < dimension ? (p->context.normal + place - 3) % dimension : place - 3;
}

// foreach_dimension() folds the directions that the grid lacks onto the others, but a field's value
// in such a direction is zero in every copy.
static bool reads_folded_component(Parser *p, const Token *name) {
  const char *written = name->written ? name->written->chars : "";
  int ahead = 0;
  while (is(peek_at(p, ahead), "."))
    ahead += 2;
  return *written >= 'x' + p->options->dimension && *written <= 'z' && !written[1] &&
         is(peek_at(p, ahead), "[");
}

// missing-component = ("." identifier)* "[" offset,* "]" (assignment-sign value)?
// A component that the grid lacks reads as zero, and what is written to it is dropped.
static Node *parse_missing_component(Parser *p, const Token *name) {
  while (consume(p, "."))
    expect_identifier(p);
  if (!is(peek(p), "["))
    fail_at(p, name, "a vector has no component '%s' in %dD: put this under '#if dimension > %d'",
            name->name->chars, p->options->dimension, p->options->dimension);
  expect_group(p, "[");
  Operator op;
  if (!is_assignment(peek(p), &op))
    return expression_of(p, quote(p, name, "0."));
  take_token(p);
  Range value = skip_value(p);
  return expression_of(p, quote(p, name, has_point(p) ? "*(double[]){0} = %R" : "(void) 0", value));
}

// member = identifier missing-component?
Node *parse_member(Parser *p, Node *object) {
  const Token *name = expect_identifier(p);
  Role role = type_role(object->type);
  int letter = einstein_index(p, name);
  Node *member = letter >= 0 ? make_member(p, place_of(name), object, "x") : NULL;
  if (member) {
    member->letter = letter + 1;
    return member;
  }
  int direction = role == ROLE_VECTOR || role == ROLE_TENSOR ? direction_of(p, name) : -1;
  if (direction >= p->options->dimension || (direction >= 0 && reads_folded_component(p, name)))
    return parse_missing_component(p, name);
  member = make_member(p, place_of(name), object,
                       direction >= 0 ? &"x\0y\0z"[2 * direction] : name->name->chars);
  if (member)
    return member;
  if (role == ROLE_SCALAR)
    return make_attribute(p, name, object);
  if (role == ROLE_POINT && p->options->tree && (is(name, "neighbors") || is(name, "pid")))
    return expression_of(p, quote(p, name, "tegu_%s_of(%N)", name->name->chars, object));
  if (role == ROLE_POINT && p->options->tree && is(name, "flags"))
    return expression_of(p, quote(p, name, "(*tegu_flags_of(%N))", object));
  if (role == ROLE_POINT && p->options->uniform) // as in cell.flags
    return expression_of(p, quote(p, name, "tegu_tree_cell(%N)->%s", object, name->name->chars));
  fail_at(p, name, "'%s' has no member '%s'%s", type_text(p, object->type), name->name->chars,
          object->type->kind == TYPE_POINTER ? ": use '->' on a pointer"
          : is_handle(object->type) ? ": attributes belong to its components, as in u.x.name"
                                    : "");
}
