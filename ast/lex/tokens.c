#include "ast/lex/tokens.h"

static void grow_names(Names *names) {
  size_t count = names->bucket_count ? 4 * names->bucket_count : 4096;
  Name **buckets = arena_take(names->arena, count * sizeof *buckets);
  for (size_t at = 0; at < names->bucket_count; at++)
    for (Name *name = names->buckets[at], *next; name; name = next) {
      next = name->next;
      name->next = buckets[name->hash & (count - 1)];
      buckets[name->hash & (count - 1)] = name;
    }
  names->buckets = buckets;
  names->bucket_count = count;
}

Name *names_intern(Names *names, const char *chars, size_t length) {
  if (names->count >= names->bucket_count)
    grow_names(names);
  length = strnlen(chars, length);
  uint32_t hash = 2166136261U; // FNV-1a
  for (size_t at = 0; at < length; at++)
    hash = (hash ^ (unsigned char)chars[at]) * 16777619U;
  Name **bucket = &names->buckets[hash & (names->bucket_count - 1)];
  for (Name *name = *bucket; name; name = name->next)
    if (name->hash == hash && strncmp(name->chars, chars, length) == 0 && !name->chars[length])
      return name;
  Name *name = arena_take(names->arena, sizeof *name + length + 1);
  memcpy(name->chars, chars, length);
  name->hash = hash;
  name->next = *bucket;
  names->count++;
  return *bucket = name;
}

void tokens_add(Arena *arena, Tokens *tokens, const Token *token) {
  Token added = *token; // it may lie in the array that moves
  if (tokens->count == tokens->capacity) {
    size_t bytes = tokens->capacity * sizeof added;
    tokens->capacity = tokens->capacity ? 2 * tokens->capacity : 4;
    tokens->items = tegu_regrow(arena, tokens->items, bytes, tokens->capacity * sizeof added);
  }
  tokens->items[tokens->count++] = added;
}

static void pair_brackets(Unit *unit, Range range) {
  static const char openers[] = "([{", closers[] = ")]}";
  Token *open[MAX_NESTING];
  int depth = 0;
  for (Token *token = range.begin; token < range.end; token++) {
    token->span = 0;
    char c = token->name->chars[0];
    if (token->kind != TOKEN_PUNCTUATOR)
      continue;
    if (c == '(' || c == '[' || c == '{') {
      if (depth == MAX_NESTING)
        unit_fail(unit, place_of(token), "brackets nest more than %d deep", MAX_NESTING);
      open[depth++] = token;
    } else if (c == ')' || c == ']' || c == '}') {
      if (depth == 0)
        unit_fail(unit, place_of(token), "this '%c' closes nothing: remove it, or open it", c);
      Token *partner = open[--depth];
      char wanted = closers[strchr(openers, partner->name->chars[0]) - openers];
      // A block's brace may be far above, and is seldom the one at fault.
      if (c != wanted && wanted == '}')
        unit_fail(unit, place_of(token), "this '%c' has no '%c' after the '{' on line %d", c,
                  c == ')' ? '(' : '[', partner->line);
      if (c != wanted)
        unit_fail(unit, place_of(partner), "this '%s' lacks its '%c' before the '%c' on line %d",
                  partner->name->chars, wanted, c, token->line);
      partner->span = (int)(token - partner);
    }
  }
  if (depth > 0)
    unit_fail(unit, place_of(open[depth - 1]), "this '%s' is never closed",
              open[depth - 1]->name->chars);
}

Range tokens_finish(Unit *unit, Tokens *tokens, Place end) {
  Name *nothing = arena_take(unit->arena, sizeof *nothing + 1);
  tokens_add(unit->arena, tokens, &(Token){.name = nothing, .file = end.file, .line = end.line});
  Range range = {tokens->items, tokens->items + tokens->count - 1};
  pair_brackets(unit, range);
  return range;
}

List range_split(Arena *arena, Range range, const char *separators) {
  List pieces = {0};
  for (Token *at = range.begin; at < range.end; at++) {
    Range *piece = arena_take(arena, sizeof *piece);
    piece->begin = at;
    while (at < range.end &&
           !(at->kind == TOKEN_PUNCTUATOR && strchr(separators, at->name->chars[0])))
      at = after(at);
    piece->end = at;
    list_push(arena, &pieces, piece);
  }
  return pieces;
}

const char *range_text(Arena *arena, Range range, const char *between) {
  Text text = {.arena = arena};
  text_put(&text, "", 0);
  for (const Token *token = range.begin; token < range.end; token++) {
    if (token > range.begin)
      text_put(&text, between, strlen(between));
    if (token->kind == TOKEN_PRAGMA)
      text_add(&text, "\n%s\n", token->name->chars);
    else
      text_put(&text, token->name->chars, strlen(token->name->chars));
  }
  return text.chars;
}
