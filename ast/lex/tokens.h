// Tokens. Basilisk's macros and foreach_dimension work by spelling, so they are done on tokens: a
// range is copied with changes, and parsed again.
#ifndef TEGU_AST_LEX_TOKENS_H
#define TEGU_AST_LEX_TOKENS_H

#include "ast/tree/ast.h"

#include <string.h>

enum {
  MAX_SOURCE_BYTES = 64 << 20,
  MAX_TOKENS = 3000000,  // of the source
  MAX_NESTING = 1000,    // of statements, brackets and macros
  MAX_HEIGHT = 4000,     // operators in one chain
  MAX_ITEMS = 1024,      // members of a struct, and parameters or arguments in one list
  MAX_TYPE_DEPTH = 64,   // pointers and dimensions of a type, and structs within structs
  MAX_MEMORY = 600 << 20 // which also bounds what macros and foreach_dimension() expand to
};

// One spelling, and all that it currently means.
typedef struct Name {
  struct Name *next;
  struct Binding *binding, *tag;
  struct Macro *macro;
  struct Macro *later_macro; // the last ordinary definition in the whole source
  struct Token *function;    // where the source's function of this name begins
  Symbol *attribute_table;   // that has a member of this name
  struct Token *attributes;  // the first attribute block of the source that holds this word
  const Loop *labels;        // the grid loop that last had a label of this name
  const struct Keyword *keyword;
  bool is_system_file;
  unsigned hash;
  char chars[];
} Name;

typedef struct {
  Arena *arena;
  Name **buckets;
  size_t count, bucket_count;
} Names;

Name *names_intern(Names *names, const char *chars, size_t length);

typedef enum {
  TOKEN_END,
  TOKEN_WORD,
  TOKEN_NUMBER,
  TOKEN_CHARACTER,
  TOKEN_STRING,
  TOKEN_PUNCTUATOR,
  TOKEN_PRAGMA,
  TOKEN_NODE, // an expression that is already parsed
  TOKEN_TYPE  // likewise a type
} TokenKind;

// What the enclosing foreach_dimension loops do to a token. Both maps are the identity when zero:
// direction d becomes (d + shift[d]) % 3, and an offset at place d moves likewise by `offsets`.
typedef struct {
  uint8_t shift[3], offsets[3];
  uint8_t copy; // tells the copies apart, for their labels
} Turn;

typedef struct Token {
  Name *name;
  union {
    Name *written; // before rotation, or NULL
    Node *node;
    Type *type;
  };
  struct Macro *within; // the macro of this name whose body holds the token, or NULL
  const char *file;
  int line;
  int span; // from an opening bracket to its partner
  Turn turn;
  uint8_t kind; // a TokenKind
  bool generated : 1, is_system : 1;
  bool is_read : 1; // it starts an attribute block that has been declared, perhaps ahead of its
                    // place
} Token;

typedef struct Range {
  Token *begin, *end;
} Range;

// A growing array of tokens. Start from {0}.
typedef struct {
  Token *items;
  int count, capacity;
} Tokens;

void tokens_add(Arena *arena, Tokens *tokens, const Token *token);
// Pairs the brackets, and ends the array with a TOKEN_END that is outside the range.
Range tokens_finish(Unit *unit, Tokens *tokens, Place end);

// Reads the preprocessor's output, which starts at `place`.
void lex(Unit *unit, Names *names, const char *text, size_t length, Place place, Tokens *out);

static inline Place place_of(const Token *token) {
  return (Place){token->file, token->line};
}

static inline bool is(const Token *token, const char *spelling) {
  return token->name->chars[0] == spelling[0] && strcmp(token->name->chars, spelling) == 0;
}

// The token after this one, or after the bracketed group that it opens.
static inline Token *after(Token *token) {
  return token + token->span + 1;
}

static inline Range inside(Token *bracket) {
  return (Range){bracket + 1, bracket + bracket->span};
}

static inline Range single(Token *token) {
  return (Range){token, after(token)};
}

static inline int range_length(Range range) {
  return (int)(range.end - range.begin);
}

// Splits at each of the one-character `separators` outside brackets, into a list of Range. An empty
// last piece is left out.
List range_split(Arena *arena, Range range, const char *separators);
const char *range_text(Arena *arena, Range range, const char *between);

#endif
