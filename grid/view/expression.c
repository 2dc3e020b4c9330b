#include "grid/view/expression.h"

#include "base/text.h"
#include "grid/io/domain.h"
#include "grid/view/complaints.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 64, FARTHEST_OFFSET = 2 };

typedef struct {
  const char *text, *at;
  const scalar *fields;
  TeguExpression *expression;
  int pending, nesting;
} Parser;

typedef struct {
  const char *start;
  int length;
} Name;

static bool fail(const Parser *parser, const char *cause) {
  if (!*parser->at)
    return tegu_view_complain("%s at the end of \"%s\"", cause, parser->text);
  return tegu_view_complain("%s at \"%s\" in \"%s\"", cause, parser->at, parser->text);
}

static void advance(Parser *parser, size_t length) {
  parser->at += length;
  parser->at += strspn(parser->at, " \t\r\n");
}

static bool take(Parser *parser, const char *spelling) {
  const bool is_next = strncmp(parser->at, spelling, strlen(spelling)) == 0;
  if (is_next)
    advance(parser, strlen(spelling));
  return is_next;
}

static bool expect(Parser *parser, char mark) {
  char cause[] = "'?' is missing";
  cause[1] = mark;
  return take(parser, (char[]){mark, 0}) || fail(parser, cause);
}

static bool add_step(Parser *parser, int step, int operands, double number) {
  TeguExpression *expression = parser->expression;
  parser->pending += 1 - operands;
  if (expression->step_count == TEGU_MOST_STEPS || parser->pending > TEGU_MOST_PENDING)
    return fail(parser, "the expression is too long: compute it in a field, or shorten it");
  const int at = expression->step_count++;
  expression->steps[at] = step, expression->numbers[at] = number;
  expression->places[at] = parser->pending - 1;
  return true;
}

static bool is_spelt(Name name, const char *spelling) {
  return spelling && strncmp(name.start, spelling, name.length) == 0 && !spelling[name.length];
}

static bool parse_choice(Parser *parser);
static bool parse_unary(Parser *parser);

// call = name "(" choice [ "," choice ] ")"
static bool parse_call(Parser *parser, Name name) {
#define ROW(name, count, value) {#name, TEGU_STEP_##name, count},
  static const struct {
    const char *name;
    int step, count;
  } functions[] = {TEGU_EXPRESSION_FUNCTIONS(ROW)};
#undef ROW
  for (size_t at = 0; at < sizeof functions / sizeof *functions; at++)
    if (is_spelt(name, functions[at].name))
      return parse_choice(parser) &&
             (functions[at].count == 1 || (expect(parser, ',') && parse_choice(parser))) &&
             expect(parser, ')') && add_step(parser, functions[at].step, functions[at].count, 0);
  return tegu_view_complain("there is no function '%.*s', in \"%s\"", name.length, name.start,
                            parser->text);
}

// offsets = "[" [ integer { "," integer } ] "]"
static bool parse_offsets(Parser *parser, scalar field, int offsets[3]) {
  if (!take(parser, "[") || take(parser, "]"))
    return true;
  int axis = 0;
  do {
    char *end;
    const long offset = strtol(parser->at, &end, 10);
    const bool is_layer = axis >= tegu_program.dimensions;
    if (end == parser->at || offset < (is_layer ? 0 : -FARTHEST_OFFSET) ||
        offset > (is_layer ? fmax(tegu_fields[field.i].block - 1, 0) : FARTHEST_OFFSET))
      return fail(parser, is_layer ? "the field has no such layer"
                                   : "an offset must be a whole number from -2 to 2");
    offsets[axis++] = (int)offset;
    advance(parser, end - parser->at);
  } while (axis < 3 && take(parser, ","));
  return expect(parser, ']');
}

static bool parse_field(Parser *parser, scalar field) {
  TeguExpression *expression = parser->expression;
  int offsets[3] = {0}, read = 0;
  if (!parse_offsets(parser, field, offsets))
    return false;
  const TeguRead wanted = {field, offsets[0], offsets[1], offsets[2]};
  while (read < expression->read_count &&
         memcmp(&expression->reads[read], &wanted, sizeof wanted) != 0)
    read++;
  if (read == TEGU_MOST_READS)
    return fail(parser, "the expression reads too many values: compute it in a field");
  expression->reads[read] = wanted;
  expression->read_count += read == expression->read_count;
  return add_step(parser, TEGU_STEP_INPUT, 0, TEGU_INPUT_FIELDS + read);
}

static bool fail_on_unknown(const Parser *parser, Name name) {
  TeguText known = {0};
  for (const scalar *s = parser->fields; s && s->i >= 0; s++)
    if (strncmp(tegu_name_of(*s), "tegu_", 5) != 0)
      tegu_text_add(&known, " %s", tegu_name_of(*s));
  tegu_view_complain("there is no field '%.*s'; there %s%s", name.length, name.start,
                     known.chars ? "are" : "is none", known.chars ? known.chars : "");
  free(known.chars);
  return false;
}

// variable = field [ offsets ] | name
static bool parse_variable(Parser *parser, Name name) {
  static const char *const inputs[TEGU_INPUT_FIELDS] = {"x", "y", "z", "Delta", "level"};
  const struct {
    const char *name;
    double value;
  } constants[] = {
      {"pi", M_PI}, {"nodata", TEGU_NODATA}, {"HUGE", TEGU_NODATA}, {"t", *tegu_program.t}};
  for (const scalar *s = parser->fields; s && s->i >= 0; s++)
    if (is_spelt(name, tegu_fields[s->i].name))
      return parse_field(parser, *s);
  for (int input = 0; input < TEGU_INPUT_FIELDS; input++)
    if (is_spelt(name, inputs[input]))
      return add_step(parser, TEGU_STEP_INPUT, 0, input);
  for (size_t at = 0; at < sizeof constants / sizeof *constants; at++)
    if (is_spelt(name, constants[at].name))
      return add_step(parser, TEGU_STEP_NUMBER, 0, constants[at].value);
  return fail_on_unknown(parser, name);
}

// primary = number | "(" choice ")" | call | variable
static bool parse_primary(Parser *parser) {
  if (take(parser, "("))
    return parse_choice(parser) && expect(parser, ')');
  Name name = {parser->at, 0};
  if (isalpha((unsigned char)*name.start) || *name.start == '_') {
    while (isalnum((unsigned char)name.start[name.length]) || name.start[name.length] == '_' ||
           name.start[name.length] == '.')
      name.length++;
    advance(parser, name.length);
    return take(parser, "(") ? parse_call(parser, name) : parse_variable(parser, name);
  }
  char *end;
  const double number = strtod(parser->at, &end);
  if (end == parser->at)
    return fail(parser, "a number or a name is missing");
  advance(parser, end - parser->at);
  return add_step(parser, TEGU_STEP_NUMBER, 0, number);
}

// power = primary [ "^" unary ]
static bool parse_power(Parser *parser) {
  return parse_primary(parser) &&
         (!take(parser, "^") || (parse_unary(parser) && add_step(parser, TEGU_STEP_pow, 2, 0)));
}

// unary = ( "-" | "+" | "!" ) unary | power
static bool parse_unary(Parser *parser) {
  if (++parser->nesting > DEEPEST_NESTING)
    return fail(parser, "the expression is nested too deeply");
  const bool parsed =
      take(parser, "-")   ? parse_unary(parser) && add_step(parser, TEGU_STEP_NEGATE, 1, 0)
      : take(parser, "!") ? parse_unary(parser) && add_step(parser, TEGU_STEP_NOT, 1, 0)
      : take(parser, "+") ? parse_unary(parser)
                          : parse_power(parser);
  parser->nesting--;
  return parsed;
}

// binary = unary { operator binary }, with the operators that bind at least as tightly as `least`
static bool parse_binary(Parser *parser, int least) {
#define ROW(name, spelling, binding, value) {spelling, TEGU_STEP_##name, binding},
  static const struct {
    const char *spelling;
    int step, binding;
  } operators[] = {TEGU_EXPRESSION_OPERATORS(ROW)};
#undef ROW
  bool parsed = parse_unary(parser);
  for (size_t at = 0; parsed && at < sizeof operators / sizeof *operators;)
    if (operators[at].binding >= least && take(parser, operators[at].spelling)) {
      parsed = parse_binary(parser, operators[at].binding + 1) &&
               add_step(parser, operators[at].step, 2, 0);
      at = 0;
    } else
      at++;
  return parsed;
}

// choice = binary [ "?" choice ":" choice ]
static bool parse_choice(Parser *parser) {
  return parse_binary(parser, 0) &&
         (!take(parser, "?") || (parse_choice(parser) && expect(parser, ':') &&
                                 parse_choice(parser) && add_step(parser, TEGU_STEP_CHOOSE, 3, 0)));
}

bool tegu_compile_expression(const char *text, const scalar *fields, TeguExpression *expression) {
  *expression = (TeguExpression){0};
  text = text ? text : "";
  Parser parser = {.text = text, .at = text, .fields = fields, .expression = expression};
  advance(&parser, 0);
  return parse_choice(&parser) && (!*parser.at || fail(&parser, "an operator is missing"));
}
