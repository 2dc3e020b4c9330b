// Numbers, characters and strings.
#include "ast/parse/parser.h"

#include <stdlib.h>
#include <strings.h>

static Type *real_type(const char *suffix) {
  if (!*suffix)
    return type_basic(TYPE_DOUBLE, false);
  if (strcasecmp(suffix, "f") == 0)
    return type_basic(TYPE_FLOAT, false);
  if (strcasecmp(suffix, "l") == 0)
    return type_basic(TYPE_LONG_DOUBLE, false);
  bool is_gnu = strspn(suffix, "fFlLiIjJqQx0123468") == strlen(suffix); // imaginary, _Float128
  return is_gnu ? type_basic(TYPE_UNKNOWN, false) : NULL;
}

static Type *integer_type(const char *suffix, uint64_t value, bool is_decimal) {
  if (strspn(suffix, "uUlL") != strlen(suffix))
    return strcasecmp(suffix, "i") == 0 ? type_basic(TYPE_UNKNOWN, false) : NULL;
  bool is_unsigned = strpbrk(suffix, "uU");
  size_t longs = strlen(suffix) - is_unsigned;
  bool may_be_unsigned = is_unsigned || !is_decimal;
  if (longs == 0 && value <= (may_be_unsigned ? UINT32_MAX : INT32_MAX))
    return type_basic(TYPE_INT, is_unsigned || value > INT32_MAX);
  return type_basic(longs > 1 ? TYPE_LONG_LONG : TYPE_LONG, is_unsigned || value > INT64_MAX);
}

// number = (integer | real) suffix?, in decimal, octal, hexadecimal or binary
static Node *parse_number(Parser *p, const Token *token) {
  const char *text = token->name->chars;
  bool is_hex = strncasecmp(text, "0x", 2) == 0, is_binary = strncasecmp(text, "0b", 2) == 0;
  bool is_real = strpbrk(text, is_hex ? ".pP" : ".eE");
  Node *node = new_node(p, is_real ? NODE_REAL : NODE_INTEGER, token);
  char *suffix;
  node->text = text;
  if (is_real) {
    node->real = strtod(text, &suffix);
    node->type = real_type(suffix);
    if (node->type && node->type->kind == TYPE_FLOAT)
      node->real = strtof(text, NULL);
  } else {
    uint64_t value = is_binary ? strtoull(text + 2, &suffix, 2) : strtoull(text, &suffix, 0);
    node->integer = (int64_t)value;
    node->type = integer_type(suffix, value, *text != '0');
  }
  if (!node->type)
    fail_at(p, token, "'%.40s' is not a number: is a '*' missing?", text);
  return node;
}

// Reads one character of a literal, escaped or not.
static int read_character(const char **cursor) {
  static const char escapes[] = "abefnrtv", values[] = "\a\b\033\f\n\r\t\v";
  const char *at = *cursor;
  unsigned code = (unsigned char)*at++;
  if (code == '\\' && *at == 'x') {
    char *end;
    code = (unsigned)strtoul(at + 1, &end, 16);
    at = end;
  } else if (code == '\\' && *at >= '0' && *at <= '7') {
    code = 0;
    for (int digits = 0; digits < 3 && *at >= '0' && *at <= '7'; digits++)
      code = 8 * code + *at++ - '0';
  } else if (code == '\\' && *at) {
    const char *escape = strchr(escapes, *at);
    code = (unsigned char)(escape ? values[escape - escapes] : *at);
    at++;
  }
  *cursor = at;
  return (char)code;
}

// string = string-token+
static Node *parse_string(Parser *p, Token *first) {
  while (peek(p)->kind == TOKEN_STRING)
    take_token(p);
  Node *node = new_node(p, NODE_STRING, first);
  node->text = range_text(p->arena, (Range){first, p->at}, " ");
  bool is_wide = first->name->chars[0] != '"' && first->name->chars[1] != '8';
  node->type =
      type_derived(p->arena, TYPE_ARRAY, type_basic(is_wide ? TYPE_INT : TYPE_CHAR, false));
  if (is_wide || strstr(node->text, "\\u") || strstr(node->text, "\\U"))
    return node;
  node->type->length = 1;
  for (const Token *token = first; token < p->at; token++)
    for (const char *at = strchr(token->name->chars, '"') + 1; at[0] && at[1]; read_character(&at))
      node->type->length++;
  return node;
}

// literal = number | string | character
Node *parse_literal(Parser *p) {
  Token *token = take_token(p);
  if (token->kind == TOKEN_NUMBER)
    return parse_number(p, token);
  if (token->kind == TOKEN_STRING)
    return parse_string(p, token);
  const char *at = strchr(token->name->chars, '\'') + 1;
  Node *node = make_integer(p, place_of(token), read_character(&at));
  node->text = token->name->chars;
  return node;
}
