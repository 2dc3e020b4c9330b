// Programs add up their droplets with foreach_leaf(), a walk on the host. On a device grid such a
// walk is first tried as a grid loop, which the library runs only if it can do so with bins.
#include "ast/parse/parser.h"

#include <string.h>

static bool is_among(const Token *token, const char *const *spellings) {
  for (; *spellings; spellings++)
    if (is(token, *spellings))
      return true;
  return false;
}

// Whether the token is as good in a grid loop as in a walk. Other macros might hide anything.
static bool suits_loop(const Token *token, const Token *end) {
  static const char *const barred[] = {"return", "break",   "goto", "static", "switch",
                                       "asm",    "__asm__", "new",  "_k",     NULL};
  static const char *const fields[] = {"scalar", "vector", "tensor", NULL};
  static const char *const plain[] = {
      "foreach_dimension", "sq", "cube", "dv", "min", "max", "sign", "clamp", NULL};
  if (token->kind != TOKEN_WORD)
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_PUNCTUATOR;
  if (is_among(token, fields))
    return end - token > 2 && is(token + 2, "in");
  return is_among(token, plain) ||
         !(is_among(token, barred) || token->name->macro || token->name->later_macro ||
           strstr(token->name->chars, "foreach"));
}

static bool may_only_add(Range statement) {
  static const char *const additions[] = {"+=", "-=", "++", NULL};
  bool adds = false;
  for (const Token *token = statement.begin; token < statement.end; token++) {
    if (!suits_loop(token, statement.end))
      return false;
    adds |= is_among(token, additions);
  }
  return adds;
}

// leaf-sums = "foreach_leaf" "(" ")" statement
bool parse_leaf_sums(Parser *p) {
  Token *at = peek(p);
  if (!p->options->device || p->context.loop || !is(at, "foreach_leaf") || !is(peek_at(p, 2), ")"))
    return false;
  take_token(p), take_token(p), take_token(p);
  const Range statement = skip_statement(p);
  if (!may_only_add(statement)) {
    p->at = at;
    return false;
  }
  statements_of(p, quote(p, at,
                         "{ foreach (serial, noauto, nowarning, tegu_bins_only) {%R}"
                         "  if (!tegu_bins_have_served) tegu_walk_leaves() {%R} }",
                         statement, statement));
  return true;
}
