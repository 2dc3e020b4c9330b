// Boundary conditions. Each expression becomes a function, and a twin for its homogeneous form.
#include "ast/parse/parser.h"

typedef struct {
  Range field, value;
  int normal;
  bool is_on_face; // the normal component of a face vector, whose value lies on the boundary
} Condition;

static bool is_declared(Parser *p, const Name *name) {
  return name->macro || lookup(p, name);
}

static bool mentions_field(const Condition *condition, const Token *token) {
  int length = range_length(condition->field);
  if (condition->value.end - token < length || is(token - 1, ".") || is(token - 1, "->"))
    return false;
  for (int at = 0; at < length; at++)
    if (token[at].name != condition->field.begin[at].name)
      return false;
  return true;
}

static Name *with_suffix(Parser *p, Name *name, const char *suffix) {
  Name *longer = name_of(p, arena_format(p->arena, "%s%s", name->chars, suffix));
  return is_declared(p, longer) ? longer : name;
}

static Range rewritten(Parser *p, const Condition *condition, bool is_homogeneous) {
  Tokens tokens = {0};
  for (const Token *token = condition->value.begin; token < condition->value.end; token++) {
    if (mentions_field(condition, token)) {
      add_quoted(p, &tokens, token, "_s");
      token += range_length(condition->field) - 1;
      continue;
    }
    Token copy = *token;
    if (condition->is_on_face && is(token, "dirichlet"))
      copy.name = with_suffix(p, copy.name, "_face");
    if (is_homogeneous && token->kind == TOKEN_WORD && is(token + 1, "("))
      copy.name = with_suffix(p, copy.name, "_homogeneous");
    if (copy.name != token->name)
      copy.written = NULL;
    add_token(p, &tokens, &copy);
  }
  return finish(p, &tokens, condition->value.begin);
}

static bool is_same(Range a, Range b) {
  for (int at = 0; at < range_length(a); at++)
    if (a.begin[at].name != b.begin[at].name)
      return false;
  return true;
}

// Along a direction in which the field is staggered, x, y and z lie where its values do.
static Range define_function(Parser *p, const Condition *condition, Range value) {
  const Token *at = condition->value.begin;
  Range name = quote(p, at, "tegu_ghost_%d", p->serial++);
  Tokens steps = {0};
  for (int direction = 0; direction < 3; direction++) {
    const char *index = &"i\0j\0k"[2 * direction], *axis = &"x\0y\0z"[2 * direction];
    add_quoted(p, &steps, at,
               direction < p->options->dimension
                   ? "neighbor.%s != point.%s ? neighbor.%s - point.%s : _s.d.%s,"
                   : "0,",
               index, index, index, index, axis);
  }
  parse_on_the_side(p,
                    quote(p, at,
                          "static double %R (Point point, Point neighbor, scalar _s, _Bool *data) {"
                          "  tegu_variables (%R) { return %R; } }",
                          name, finish(p, &steps, at), value),
                    (Context){.normal = condition->normal});
  return name;
}

// condition = field "[" side "]" "=" expression
Node *parse_condition(Parser *p, Node *field, Range written) {
  const Token *at = peek(p);
  Range side = expect_group(p, "[");
  expect(p, "=");
  if (type_role(field->type) != ROLE_SCALAR)
    fail_at(p, at, "a condition is set on one component: write u.n or u.t before the side");
  if (range_split(p->arena, side, ",").count > 1 || side.begin->kind == TOKEN_NUMBER)
    fail_at(p, at, "a field can only be set in a grid loop such as foreach()");
  Condition condition = {.field = written, .value = skip_value(p)};
  if (range_length(side) == 1 && side_direction(side.begin) > 0)
    condition.normal = side_direction(side.begin);
  if (condition.normal >= p->options->dimension)
    return expression_of(p, quote(p, at, "(void) 0"));
  condition.is_on_face =
      field->kind == NODE_MEMBER && field->integer == 0 && field->a->type->is_face;
  Range plain = rewritten(p, &condition, false), homogeneous = rewritten(p, &condition, true);
  Range function = define_function(p, &condition, plain);
  Range twin = is_same(plain, homogeneous) ? function : define_function(p, &condition, homogeneous);
  return expression_of(
      p, quote(p, at, "tegu_set_condition(%N, %R, %R, %R)", field, side, function, twin));
}
