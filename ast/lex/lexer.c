// Cuts the preprocessor's output into tokens, following its line markers.
#include "ast/lex/tokens.h"

typedef struct {
  Unit *unit;
  Names *names;
  Tokens *out;
  const char *at, *end;
  Place place;
  bool is_system;
} Lexer;

static char ahead(const Lexer *lexer, size_t distance) {
  return distance < (size_t)(lexer->end - lexer->at) ? lexer->at[distance] : '\0';
}

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || (c & 0x80);
}

static void add(Lexer *lexer, TokenKind kind, const char *start) {
  if (lexer->out->count >= MAX_TOKENS)
    unit_fail(lexer->unit, lexer->place, "the program has more than %d tokens", MAX_TOKENS);
  Token token = {.name = names_intern(lexer->names, start, lexer->at - start),
                 .file = lexer->place.file,
                 .line = lexer->place.line,
                 .kind = kind,
                 .is_system = lexer->is_system};
  tokens_add(lexer->unit->arena, lexer->out, &token);
}

static void skip_blanks(Lexer *lexer) {
  while (ahead(lexer, 0) == ' ' || ahead(lexer, 0) == '\t')
    lexer->at++;
}

static void skip_line(Lexer *lexer) {
  while (lexer->at < lexer->end && *lexer->at != '\n')
    lexer->at++;
}

static bool take_word(Lexer *lexer, const char *word) {
  size_t length = strlen(word);
  skip_blanks(lexer);
  if ((size_t)(lexer->end - lexer->at) < length || memcmp(lexer->at, word, length) != 0)
    return false;
  lexer->at += length;
  return true;
}

static Name *read_file_name(Lexer *lexer) {
  Text text = {.arena = lexer->unit->arena};
  text_put(&text, "", 0);
  for (char c; (c = ahead(lexer, 0)) && c != '"' && c != '\n'; text_put(&text, &c, 1)) {
    lexer->at++;
    if (c != '\\' || !ahead(lexer, 0))
      continue;
    int code = 0, digits = 0;
    for (; digits < 3 && is_digit(ahead(lexer, 0)); digits++)
      code = 8 * code + *lexer->at++ - '0';
    c = digits ? (char)code : *lexer->at++;
  }
  take_word(lexer, "\"");
  return names_intern(lexer->names, text.chars, text.length);
}

// # LINE "FILE" FLAGS. Flag 3 also marks a system macro's expansion in the user's file, so it only
// counts along with flag 1, which enters a file.
static void read_marker(Lexer *lexer) {
  int line = 0;
  for (; is_digit(ahead(lexer, 0)); lexer->at++)
    if (line < 100000000)
      line = 10 * line + *lexer->at - '0';
  lexer->place.line = line - 1;
  if (!take_word(lexer, "\""))
    return;
  Name *file = read_file_name(lexer);
  if (take_word(lexer, "1") && take_word(lexer, "3"))
    file->is_system_file = true;
  lexer->place.file = file->chars;
  lexer->is_system = file->is_system_file;
}

static void read_directive(Lexer *lexer) {
  const char *start = lexer->at++;
  bool is_pragma = take_word(lexer, "pragma") && !take_word(lexer, "autolink");
  take_word(lexer, "line");
  skip_blanks(lexer);
  if (!is_pragma && is_digit(ahead(lexer, 0)))
    read_marker(lexer);
  skip_line(lexer);
  if (is_pragma)
    add(lexer, TOKEN_PRAGMA, start);
}

static void read_quoted(Lexer *lexer, const char *start) {
  char quote = *lexer->at++;
  for (char c; (c = ahead(lexer, 0)) != quote; lexer->at += c == '\\' && ahead(lexer, 1) ? 2 : 1)
    if (c == '\n' || c == '\0')
      unit_fail(lexer->unit, lexer->place, "the closing %c is missing on this line", quote);
  lexer->at++;
  add(lexer, quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER, start);
}

// Text that is pasted from a paper or a web page has typographic signs, which C takes for letters.
// Some preprocessors write them as \UXXXXXXXX, and others leave them in UTF-8.
static void refuse_typography(Lexer *lexer, const char *start) {
  static const struct {
    const char *sign, *code, *plain;
  } signs[] = {{"\u2212", "2212", "-"}, {"\u2013", "2013", "-"},  {"\u2014", "2014", "-"},
               {"\u00d7", "00d7", "*"}, {"\u2217", "2217", "*"},  {"\u201c", "201c", "\""},
               {"\u2018", "2018", "'"}, {"\u2264", "2264", "<="}, {"\u2265", "2265", ">="},
               {"\u00a0", "00a0", " "}, {"\u200b", "200b", " "}};
  for (const char *at = start; at < lexer->at; at++) {
    size_t left = lexer->at - at;
    for (size_t n = 0; (*at == '\\' || *at & 0x80) && n < sizeof signs / sizeof *signs; n++) {
      size_t length = strlen(signs[n].sign);
      if ((left >= length && !memcmp(at, signs[n].sign, length)) ||
          (left >= 10 && !memcmp(at, "\\U0000", 6) && !memcmp(at + 6, signs[n].code, 4)))
        unit_fail(lexer->unit, lexer->place,
                  "'%s' is a typographic sign, as pasted text has: type '%s' in its place",
                  signs[n].sign, signs[n].plain);
    }
  }
}

static void read_word(Lexer *lexer) {
  const char *start = lexer->at;
  for (char c; is_letter(c = ahead(lexer, 0)) || is_digit(c) ||
               (c == '\\' && (ahead(lexer, 1) | ' ') == 'u');)
    lexer->at++;
  refuse_typography(lexer, start);
  size_t length = lexer->at - start;
  bool is_prefix =
      (length == 1 && strchr("LuU", *start)) || (length == 2 && !memcmp(start, "u8", 2));
  if (is_prefix && (ahead(lexer, 0) == '"' || ahead(lexer, 0) == '\''))
    read_quoted(lexer, start);
  else
    add(lexer, TOKEN_WORD, start);
}

static void read_number(Lexer *lexer) {
  const char *start = lexer->at++;
  for (char c; is_letter(c = ahead(lexer, 0)) || is_digit(c) || c == '.' ||
               ((c == '+' || c == '-') && strchr("eEpP", lexer->at[-1]));)
    lexer->at++;
  refuse_typography(lexer, start);
  add(lexer, TOKEN_NUMBER, start);
}

static int punctuator_length(char first, char second, char third) {
  if (first == '.')
    return second == '.' && third == '.' ? 3 : 1;
  if (second == first && strchr("<>+-&|", first))
    return third == '=' && (first == '<' || first == '>') ? 3 : 2;
  if ((second == '=' && strchr("<>=!+-*/%&|^", first)) || (first == '-' && second == '>'))
    return 2;
  return first && strchr("()[]{},;:?~<>=!+-*/%&|^", first) ? 1 : 0;
}

static void read_punctuator(Lexer *lexer) {
  const char *start = lexer->at;
  int length = *start ? punctuator_length(*start, ahead(lexer, 1), ahead(lexer, 2)) : 0;
  if (length == 0 && *start > ' ' && *start < 127)
    unit_fail(lexer->unit, lexer->place, "stray '%c': remove it", *start);
  if (length == 0)
    unit_fail(lexer->unit, lexer->place, "stray byte %d: is this a text file?", *start);
  lexer->at += length;
  add(lexer, TOKEN_PUNCTUATOR, start);
}

void lex(Unit *unit, Names *names, const char *text, size_t length, Place place, Tokens *out) {
  Lexer lexer = {unit, names, out, text, text + length, place, false};
  while (lexer.at < lexer.end) {
    char c = *lexer.at;
    if (c == ' ' || (c >= '\t' && c <= '\r')) {
      lexer.place.line += c == '\n';
      lexer.at++;
    } else if (c == '#')
      read_directive(&lexer);
    else if (is_letter(c) || (c == '\\' && (ahead(&lexer, 1) | ' ') == 'u'))
      read_word(&lexer);
    else if (is_digit(c) || (c == '.' && is_digit(ahead(&lexer, 1))))
      read_number(&lexer);
    else if (c == '"' || c == '\'')
      read_quoted(&lexer, lexer.at);
    else
      read_punctuator(&lexer);
  }
}
