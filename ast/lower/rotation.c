// foreach_dimension(): one copy of the tokens per direction, each turned from the one before.
#include "ast/parse/parser.h"

static const char *const sides[3][2] = {{"right", "left"}, {"top", "bottom"}, {"front", "back"}};

static int moved(const uint8_t *shift, int direction) {
  return (direction + shift[direction]) % 3;
}

int turned_direction(Turn turn, int direction) {
  return moved(turn.shift, direction);
}

// Directions that the grid lacks fold onto those that it has. Their offsets stay, since the third
// one is a layer.
Turn turn_by(const Parser *p, int steps, int directions) {
  Turn turn = {.copy = steps % directions};
  for (int from = 0; from < 3 && steps > 0; from++) {
    int to = (from + steps) % directions;
    if (from < directions)
      turn.offsets[from] = (to - from + 3) % 3;
    if (from < directions || from >= p->options->dimension)
      turn.shift[from] = (to - from + 3) % 3;
  }
  return turn;
}

static Turn composed(Turn outer, Turn inner) {
  Turn both = {.copy = 3 * outer.copy + inner.copy};
  for (int from = 0; from < 3; from++) {
    both.shift[from] = (moved(outer.shift, moved(inner.shift, from)) - from + 3) % 3;
    both.offsets[from] = (moved(outer.offsets, moved(inner.offsets, from)) - from + 3) % 3;
  }
  return both;
}

static int side_number(const char *name) {
  for (int side = 0; side < 6; side++)
    if (*name == *sides[side / 2][side % 2] && strcmp(name, sides[side / 2][side % 2]) == 0)
      return side;
  return -1;
}

int side_direction(const Token *token) {
  int side = side_number(token->name->chars);
  return side < 0 ? -1 : side / 2;
}

static bool is_designator(const Tokens *tokens) {
  int at = tokens->count - 2;
  while (at >= 2 && is(&tokens->items[at], ".") && is(&tokens->items[at - 2], "."))
    at -= 2;
  return at >= 1 && is(&tokens->items[at], ".") &&
         (is(&tokens->items[at - 1], "{") || is(&tokens->items[at - 1], ","));
}

static Name *turned_name(Parser *p, const Tokens *tokens, Name *written, Turn turn) {
  const Token *before = tokens->count > 1 ? &tokens->items[tokens->count - 2] : &p->nothing;
  bool is_member = is(before, ".") || is(before, "->");
  size_t length = strlen(written->chars);
  char last = written->chars[length - 1];
  int side = is_member ? -1 : side_number(written->chars);
  if (side >= 0)
    return name_of(p, sides[turned_direction(turn, side / 2)][side % 2]);
  if (last < 'x' || last > 'z' ||
      (length == 1 ? !is_member || is_designator(tokens) : written->chars[length - 2] != '_'))
    return written;
  char *chars = arena_copy(p->arena, written->chars, length);
  chars[length - 1] = (char)('x' + turned_direction(turn, last - 'x'));
  return name_of(p, chars);
}

void turn_token(Parser *p, Tokens *tokens, Turn inner) {
  if (memcmp(&inner, &(Turn){0}, sizeof inner) == 0)
    return;
  Token *token = &tokens->items[tokens->count - 1];
  token->turn = composed(token->turn, inner);
  if (token->kind != TOKEN_WORD)
    return;
  token->written = token->written ? token->written : token->name;
  token->name = turned_name(p, tokens, token->written, token->turn);
}

Range turn_range(Parser *p, Range range, Turn inner) {
  Tokens tokens = {0};
  for (const Token *token = range.begin; token < range.end; token++) {
    add_token(p, &tokens, token);
    turn_token(p, &tokens, inner);
  }
  return finish(p, &tokens, range.end - 1);
}

// directions = "(" constant? ")"
static int parse_directions(Parser *p) {
  Range resumed = enter(p, expect_group(p, "("));
  const Token *at = peek(p);
  int64_t directions = p->at < p->end ? parse_constant(p) : p->options->dimension;
  if (directions < 1 || directions > 3)
    fail_at(p, at, "foreach_dimension() takes 1, 2 or 3 directions");
  leave(p, resumed);
  return directions < p->options->dimension ? (int)directions : p->options->dimension;
}

// foreach-dimension = "foreach_dimension" directions (statement | external)
bool parse_foreach_dimension(Parser *p) {
  if (!consume(p, "foreach_dimension"))
    return false;
  int directions = parse_directions(p);
  if (p->at >= p->end)
    fail_expected(p, "a statement");
  Range written =
      p->context.block ? skip_statement(p) : (Range){p->at, skip_external(p->at, p->end)};
  p->at = written.end;
  nest(p);
  for (int copy = 0; copy < directions; copy++) {
    int steps = p->options->dimension == 1 ? 1 : copy;
    Range turned = steps ? turn_range(p, written, turn_by(p, steps, directions)) : written;
    if (p->context.block)
      statements_of(p, turned);
    else
      parse_on_the_side(p, turned, (Context){0});
  }
  p->nesting--;
  return true;
}
