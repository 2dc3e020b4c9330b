// Grid loops: foreach() and its kin, with their options.
#include "ast/parse/parser.h"

static Node *add_argument(Parser *p, Loop *loop, Range written, Type *type) {
  Node *value = value_of(p, written, type);
  check_assignable(p, type, value);
  list_push(p->arena, &loop->arguments, value);
  return value;
}

// level = "level" "=" value
static bool parse_level_option(Parser *p, Loop *loop) {
  if (loop->kind > LOOP_VERTICES || !is(peek(p), "level") || !is(peek_at(p, 1), "="))
    return false;
  take_token(p), take_token(p);
  add_argument(p, loop, skip_value(p), type_basic(TYPE_INT, false));
  return loop->on_level = true;
}

// option = "serial" | "cpu" | "gpu" | "overflow" | "nowarning" | "noauto" | "None"
//        | reduction | level
static bool parse_option(Parser *p, Loop *loop) {
  const struct {
    const char *word;
    bool *flag;
  } options[] = {{"serial", &loop->serial},
                 {"cpu", &loop->cpu},
                 {"gpu", &loop->gpu},
                 {"overflow", &loop->overflow},
                 {"nowarning", &loop->nowarning},
                 {"noauto", &loop->noauto},
                 {"tegu_bins_only", &loop->bins_only}};
  for (size_t at = 0; at < sizeof options / sizeof *options; at++)
    if (consume(p, options[at].word))
      return *options[at].flag = true;
  if (!consume(p, "reduction"))
    return consume(p, "None") || parse_level_option(p, loop);
  parse_reduction(p, loop);
  return true;
}

// header = "(" (argument | (option "|"?)+),* ")"
// Takes the options out of the parentheses, and returns the other arguments, as a list of Range.
static List parse_header(Parser *p, Loop *loop) {
  List pieces = split_list(p, expect_group(p, "(")), arguments = {0};
  EACH(Range, piece, pieces) {
    Range resumed = enter(p, *piece);
    while (parse_option(p, loop))
      consume(p, "|");
    if (p->at == piece->begin && p->at < p->end) {
      list_push(p->arena, &arguments, piece);
      p->at = p->end;
    }
    leave(p, resumed);
  }
  return arguments;
}

// A macro that passes on its flags gives 0 when it has none.
static void check_arguments(Parser *p, const Token *at, List arguments, int least, int most) {
  if (arguments.count < least)
    fail_at(p, at, "%s() takes %d argument%s", at->name->chars, least, least > 1 ? "s" : "");
  EACH(Range, extra, arguments)
    if (extra_at >= most && !(range_length(*extra) == 1 && is(extra->begin, "0")))
      fail_at(p, extra->begin,
              "%s() has no option '%.40s': it takes serial, cpu, gpu, overflow, "
              "nowarning, noauto and reduction()",
              at->name->chars, range_text(p->arena, *extra, ""));
}

// loop-statement = statement
static void parse_loop_statement(Parser *p) {
  emit(p, parse_body(p));
}

static void check_jumps(Node *node, void *parser) {
  Parser *p = parser;
  if (node->kind == NODE_GOTO && name_of(p, node->text)->labels != p->context.loop)
    unit_fail(p->unit, node->place,
              "'goto' cannot leave a grid loop, whose cells run at once: use 'continue', or record "
              "the event with a reduction");
  node_each_child(node, check_jumps, p);
}

// part = loop-statement
// Parses the statement that is next as one more part of the loop.
static Part *parse_part(Parser *p, Loop *loop, const Token *at, Range steps) {
  Context outer = p->context;
  p->context = (Context){.block = outer.block,
                         .function = outer.function,
                         .owner = outer.owner,
                         .loop = loop,
                         .hidden_depth = outer.hidden_depth,
                         .indices = outer.indices,
                         .in_later_macro = outer.in_later_macro};
  open_block(p, at);
  if (loop->kind != LOOP_ITEMS)
    bind_name(p, &name_of(p, "point")->binding, loop->point, NULL, p->depth);
  if (loop->position)
    bind_name(p, &name_of(p, loop->position->name)->binding, loop->position, NULL, p->depth);
  if (loop->kind == LOOP_ITEMS)
    parse_loop_statement(p);
  else
    with_implicit_variables(p, at, steps, parse_loop_statement);
  Part *part = &loop->parts[loop->part_count++];
  part->body = close_block(p, outer.block)->list.items[0];
  check_jumps(part->body, p);
  p->context = outer;
  return part;
}

static Symbol *loop_variable(Parser *p, Loop *loop, const char *name, Type *type) {
  Symbol *symbol = arena_take(p->arena, sizeof *symbol);
  *symbol =
      (Symbol){.name = name_of(p, name)->chars, .type = type, .place = loop->place, .loop = loop};
  return symbol;
}

// ---- Each kind

// cells = "foreach" header part
static void parse_cells(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 0, 0);
  parse_part(p, loop, at, quote(p, at, "0, 0, 0"));
}

// vertices = "foreach_vertex" header part
static void parse_vertices(Parser *p, Loop *loop, const Token *at, List arguments) {
  int dimension = p->options->dimension;
  check_arguments(p, at, arguments, 0, 0);
  Part *part = parse_part(p, loop, at, quote(p, at, "-1, -%d, -%d", dimension > 1, dimension > 2));
  for (int direction = 0; direction < dimension; direction++)
    part->extra[direction] = 1;
}

static int listed_directions(Parser *p, const Token *at, List arguments, int directions[3]) {
  int count = 0;
  EACH(Range, argument, arguments) {
    const Token *letter = argument->begin;
    if (range_length(*argument) > 1 || !(is(letter, "x") || is(letter, "y") || is(letter, "z")))
      break;
    int direction = turned_direction(letter->turn, letter->name->chars[0] - 'x');
    for (int earlier = 0; earlier < count; earlier++)
      if (directions[earlier] == direction)
        fail_at(p, letter, "foreach_face() lists a direction twice");
    directions[count++] = direction;
  }
  check_arguments(p, at, arguments, 0, count);
  return count;
}

// faces = "foreach_face" header part, with the arguments ("x" | "y" | "z"),*
// The statement as written serves the first direction, turned once the second, and so on. Within
// foreach_dimension() the directions turn with the statement, whether or not they are listed.
static void parse_faces(Parser *p, Loop *loop, const Token *at, List arguments) {
  int dimension = p->options->dimension, directions[3];
  for (int copy = 0; copy < 3; copy++)
    directions[copy] = turned_direction(at->turn, copy);
  int listed = listed_directions(p, at, arguments, directions);
  Range written = skip_statement(p);
  for (int copy = 0; copy < (listed ? listed : dimension); copy++) {
    int direction = directions[copy];
    if (direction >= dimension)
      continue;
    Range resumed = enter(p, copy ? turn_range(p, written, turn_by(p, copy, dimension)) : written);
    Range steps = quote(p, at, "-%d, -%d, -%d", direction == 0, direction == 1, direction == 2);
    parse_part(p, loop, at, steps)->extra[direction] = 1;
    leave(p, resumed);
  }
}

// level-loop = ("foreach_level" | "foreach_coarse_level" | "foreach_level_or_leaf") header part,
// with the level as argument
static void parse_level(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 1, 1);
  add_argument(p, loop, *(Range *)arguments.items[0], type_basic(TYPE_INT, false));
  parse_part(p, loop, at, quote(p, at, "0, 0, 0"));
}

// set = "tegu_foreach_in" header part, with three integers as arguments
static void parse_set(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 3, 3);
  for (int number = 0; number < 3; number++)
    add_argument(p, loop, *(Range *)arguments.items[number], type_basic(TYPE_INT, false));
  parse_part(p, loop, at, quote(p, at, "0, 0, 0"));
}

// sides-of-leaves = statement
// On a tree, a boundary may lie on any side of a cell, and on several.
static void parse_sides_of_leaves(Parser *p, Loop *loop, const Token *at, Range boundary) {
  Range statement = quote(p, at,
                          "for (int tegu_side = 0; tegu_side < %d; tegu_side++)"
                          "  if (tegu_faces_boundary (point, tegu_side, %R))"
                          "    tegu_variables (tegu_side_step (tegu_side, 0),"
                          "      tegu_side_step (tegu_side, 1), tegu_side_step (tegu_side, 2)) %R",
                          2 * p->options->dimension, boundary, skip_statement(p));
  Range resumed = enter(p, statement);
  parse_part(p, loop, at, quote(p, at, "0, 0, 0"));
  leave(p, resumed);
}

// boundary = "foreach_boundary" header part, with a side as argument
static void parse_boundary(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 1, 1);
  Range side = *(Range *)arguments.items[0];
  if (range_length(side) > 1 || side_direction(side.begin) < 0) {
    Range variable = quote(p, at, "tegu_side_%d", p->serial++);
    statements_of(p, quote(p, at, "const int %R = %R;", variable, side));
    side = variable;
  }
  add_argument(p, loop, side, type_basic(TYPE_INT, false));
  if (p->options->tree) {
    parse_sides_of_leaves(p, loop, at, side);
    return;
  }
  parse_part(p, loop, at,
             quote(p, at, "(%R == 0) - (%R == 1), (%R == 2) - (%R == 3), (%R == 4) - (%R == 5)",
                   side, side, side, side, side, side));
}

// point = "foreach_point" header part, with up to three coordinates as arguments
static void parse_point(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 0, 3);
  for (int direction = 0; direction < 3; direction++)
    add_argument(p, loop,
                 direction < arguments.count ? *(Range *)arguments.items[direction]
                                             : quote(p, at, "0."),
                 type_basic(TYPE_DOUBLE, false));
  parse_part(p, loop, at, quote(p, at, "0, 0, 0"));
}

// region = "foreach_region" header part, with the arguments identifier "," box "," counts
static void parse_region(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 3, 3);
  Range position = *(Range *)arguments.items[0];
  if (range_length(position) != 1 || !is_identifier(position.begin))
    fail_at(p, at, "foreach_region() takes the name of a coord first");
  Type *coord = core_type(p, at, ROLE_NONE), *box = type_derived(p->arena, TYPE_POINTER, coord);
  box->length = 2;
  add_argument(p, loop, *(Range *)arguments.items[1], box);
  add_argument(p, loop, *(Range *)arguments.items[2], coord);
  Symbol *hidden = lookup(p, position.begin->name); // programs declare it, though they need not
  if (hidden)
    hidden->usage.may_be_unused = true;
  loop->position = loop_variable(p, loop, position.begin->name->chars, coord);
  parse_part(p, loop, at, quote(p, at, "0, 0, 0"));
}

// items = "tegu_foreach_item" header part, with the arguments identifier "," list
// An item has no cell, so the part has no `point` until it locates one.
static void parse_items(Parser *p, Loop *loop, const Token *at, List arguments) {
  check_arguments(p, at, arguments, 2, 2);
  Range name = *(Range *)arguments.items[0];
  if (range_length(name) != 1 || !is_identifier(name.begin))
    fail_at(p, at, "tegu_foreach_item() takes the name of its item first");
  Type *list = core_symbol(p, at, "TeguItems")->type;
  add_argument(p, loop, *(Range *)arguments.items[1], type_derived(p->arena, TYPE_POINTER, list));
  loop->position =
      loop_variable(p, loop, name.begin->name->chars, core_symbol(p, at, "TeguItem")->type);
  parse_part(p, loop, at, (Range){0});
}

// grid-loop = cells | faces | vertices | level-loop | set | boundary | point | region | items
bool parse_grid_loop(Parser *p) {
  static const struct {
    const char *name;
    LoopKind kind;
    void (*parse)(Parser *p, Loop *loop, const Token *at, List arguments);
  } kinds[] = {{"foreach", LOOP_CELLS, parse_cells},
               {"foreach_face", LOOP_FACES, parse_faces},
               {"foreach_vertex", LOOP_VERTICES, parse_vertices},
               {"foreach_level", LOOP_LEVEL, parse_level},
               {"foreach_coarse_level", LOOP_COARSE_LEVEL, parse_level},
               {"foreach_level_or_leaf", LOOP_LEVEL_OR_LEAF, parse_level},
               {"tegu_foreach_in", LOOP_SET, parse_set},
               {"foreach_boundary", LOOP_BOUNDARY, parse_boundary},
               {"foreach_point", LOOP_POINT, parse_point},
               {"foreach_region", LOOP_REGION, parse_region},
               {"tegu_foreach_item", LOOP_ITEMS, parse_items}};
  const Token *at = peek(p);
  size_t kind = 0;
  while (!consume(p, kinds[kind].name))
    if (++kind == sizeof kinds / sizeof *kinds)
      return false;
  if (p->context.loop)
    fail_at(p, at,
            "grid loops cannot nest, and this is inside the one on line %d: use "
            "foreach_neighbor() for the cells around",
            p->context.loop->place.line);
  Node *node = new_node(p, NODE_LOOP, at);
  Loop *loop = node->loop = arena_take(p->arena, sizeof *loop);
  *loop = (Loop){.kind = kinds[kind].kind, .place = node->place, .function = p->context.owner};
  loop->point = loop_variable(p, loop, "point", core_type(p, at, ROLE_POINT));
  kinds[kind].parse(p, loop, at, parse_header(p, loop));
  if (loop->part_count > 0) {
    list_push(p->arena, &p->unit->loops, loop);
    emit(p, node);
  }
  return true;
}
