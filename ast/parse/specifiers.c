// Keywords, and the part of a declaration before its declarators.
#include "ast/parse/parser.h"
#include "ast/print/print.h"

static const Keyword keywords[] = {{"typedef", KEYWORD_STORAGE, NULL},
                                   {"extern", KEYWORD_STORAGE, NULL},
                                   {"static", KEYWORD_STORAGE, NULL},
                                   {"auto", KEYWORD_STORAGE, NULL},
                                   {"register", KEYWORD_STORAGE, NULL},
                                   {"inline", KEYWORD_STORAGE, NULL},
                                   {"__inline", KEYWORD_STORAGE, NULL},
                                   {"__inline__", KEYWORD_STORAGE, NULL},
                                   {"_Noreturn", KEYWORD_STORAGE, NULL},
                                   {"_Thread_local", KEYWORD_STORAGE, NULL},
                                   {"__thread", KEYWORD_STORAGE, NULL},
                                   {"const", KEYWORD_QUALIFIER, NULL},
                                   {"__const", KEYWORD_QUALIFIER, "const"},
                                   {"volatile", KEYWORD_QUALIFIER, NULL},
                                   {"__volatile", KEYWORD_QUALIFIER, "volatile"},
                                   {"__volatile__", KEYWORD_QUALIFIER, "volatile"},
                                   {"restrict", KEYWORD_QUALIFIER, NULL},
                                   {"__restrict", KEYWORD_QUALIFIER, "restrict"},
                                   {"__restrict__", KEYWORD_QUALIFIER, "restrict"},
                                   {"_Nonnull", KEYWORD_QUALIFIER, NULL},
                                   {"_Nullable", KEYWORD_QUALIFIER, NULL},
                                   {"__signed", KEYWORD_BASIC, "signed"},
                                   {"__signed__", KEYWORD_BASIC, "signed"},
                                   {"__typeof", KEYWORD_COMPOUND, "typeof"},
                                   {"__typeof__", KEYWORD_COMPOUND, "typeof"},
                                   {"__asm", KEYWORD_OTHER, "asm"},
                                   {"__asm__", KEYWORD_OTHER, "asm"},
                                   {"__alignof", KEYWORD_OTHER, "_Alignof"},
                                   {"__alignof__", KEYWORD_OTHER, "_Alignof"}};

static const Keyword groups[] = {
    {"void _Bool char short int long float double signed unsigned", KEYWORD_BASIC, NULL},
    {"_Complex __complex__ _Atomic __int128 __int128_t __uint128_t __builtin_va_list __float128",
     KEYWORD_EXOTIC, NULL},
    {"struct union enum typeof __auto_type", KEYWORD_COMPOUND, NULL},
    {"__attribute__ __attribute _Alignas", KEYWORD_ATTRIBUTE, NULL},
    {"if else for while do switch case default goto break continue return sizeof asm _Alignof "
     "_Generic _Static_assert __extension__ __real__ __imag__",
     KEYWORD_OTHER, NULL}};

void add_keywords(Parser *p) {
  for (size_t at = 0; at < sizeof keywords / sizeof *keywords; at++)
    name_of(p, keywords[at].spelling)->keyword = &keywords[at];
  for (size_t at = 0; at < sizeof groups / sizeof *groups; at++)
    for (const char *word = groups[at].spelling; *word; word += strspn(word, " ")) {
      size_t length = strcspn(word, " ");
      names_intern(&p->names, word, length)->keyword = &groups[at];
      word += length;
    }
}

bool keyword_is(const Token *token, const char *meaning) {
  const Keyword *keyword = token->name->keyword;
  return keyword &&
         (keyword->meaning ? strcmp(keyword->meaning, meaning) == 0 : is(token, meaning));
}

static KeywordKind kind_of(const Token *token) {
  return token->name->keyword ? token->name->keyword->kind : KEYWORD_OTHER;
}

// GCC has _Float32 and its like built in, and under Clang the C library declares them.
static bool is_extended_float(Parser *p, const Token *token) {
  return token->kind == TOKEN_WORD && strncmp(token->name->chars, "_Float", 6) == 0 &&
         !lookup(p, token->name);
}

static Type *named_type(Parser *p, const Token *token) {
  if (token->kind == TOKEN_TYPE)
    return token->type;
  const Symbol *symbol = token->kind == TOKEN_WORD ? lookup(p, token->name) : NULL;
  return symbol && symbol->kind == SYMBOL_TYPEDEF ? symbol->type : NULL;
}

static bool is_staggering(Parser *p, int distance) {
  const Token *word = peek_at(p, distance), *next = peek_at(p, distance + 1);
  return (is(word, "face") && is(next, "vector")) ||
         (is(word, "symmetric") && is(next, "tensor")) ||
         (is(word, "vertex") && (is(next, "scalar") || is(next, "vector")));
}

static bool is_maybe_constant(Parser *p, int distance) {
  return is(peek_at(p, distance), "(") && is(peek_at(p, distance + 1), "const") &&
         is(peek_at(p, distance + 2), ")");
}

bool starts_type(Parser *p, int distance) {
  const Token *token = peek_at(p, distance);
  return kind_of(token) != KEYWORD_OTHER || named_type(p, token) || is_staggering(p, distance) ||
         is_maybe_constant(p, distance) || is_extended_float(p, token);
}

// attributes = (("__attribute__" | "_Alignas" | "asm") "(" anything ")")*
const char *parse_attributes(Parser *p, const char *earlier) {
  Token *first = p->at;
  while (kind_of(peek(p)) == KEYWORD_ATTRIBUTE || keyword_is(peek(p), "asm")) {
    take_token(p);
    Range group = expect_group(p, "(");
    // `cleanup` and its like name functions.
    for (const Token *token = group.begin; token < group.end && !p->in_system_header; token++) {
      Symbol *named = token->kind == TOKEN_WORD ? lookup(p, token->name) : NULL;
      if (named && named->kind == SYMBOL_FUNCTION)
        use_symbol(p, named);
    }
  }
  if (p->at == first)
    return earlier;

  const char *text = range_text(p->arena, (Range){first, p->at}, " ");
  return earlier ? arena_format(p->arena, "%s %s", earlier, text) : text;
}

void apply_qualifier(Type *type, const Token *token) {
  type->is_const |= keyword_is(token, "const");
  type->is_volatile |= keyword_is(token, "volatile");
  type->is_atomic |= is(token, "_Atomic");
  type->is_restrict |= keyword_is(token, "restrict");
}

// ---- Structs, unions and enumerations

static const char *made_up_tag(Parser *p) {
  return p->in_system_header ? NULL : arena_format(p->arena, "tegu_tag_%d", p->serial++);
}

static void add_member(Parser *p, Record *record, const Token *at, Member member) {
  const Type *element = member.type;
  while (element->kind == TYPE_ARRAY)
    element = element->base;
  if (element->record && !element->record->complete)
    fail_at(p, at, "'%s' is not defined yet: use a pointer to it", type_text(p, element));
  if (element->record && element->record->depth >= record->depth)
    record->depth = element->record->depth + 1;
  if (record->members.count == MAX_ITEMS || record->depth > MAX_TYPE_DEPTH)
    fail_at(p, at, "a struct has at most %d members, and nests at most %d deep", MAX_ITEMS,
            MAX_TYPE_DEPTH);
  Member *copy = arena_take(p->arena, sizeof *copy);
  *copy = member;
  list_push(p->arena, &record->members, copy);
}

// members = specifiers (declarator? (":" constant)?),* ";"
static void parse_members(Parser *p, Record *record) {
  const Token *at = peek(p);
  if (consume(p, "_Static_assert"))
    expect_group(p, "(");
  if (consume(p, ";") || (at->kind == TOKEN_PRAGMA && take_token(p)))
    return;
  Specifiers specifiers = parse_specifiers(p);
  if (consume(p, ";")) {
    const Record *inner = specifiers.type->record;
    if (inner && !inner->tag && !specifiers.type->spelling)
      add_member(p, record, at, (Member){.type = specifiers.type});
    return;
  }
  do {
    Token *name;
    Member member = {.type = parse_declarator(p, specifiers.type, &name)};
    member.name = name ? name->name->chars : NULL;
    if (consume(p, ":"))
      member.bits = parse_conditional(p);
    else if (!name)
      fail_expected(p, "the name of a member");
    member.attributes = parse_attributes(p, specifiers.attributes);
    add_member(p, record, at, member);
  } while (consume(p, ","));
  if (p->at < p->end)
    expect(p, ";");
}

static Type *new_record(Parser *p, const Token *keyword, const Token *tag) {
  Record *record = arena_take(p->arena, sizeof *record);
  record->is_union = is(keyword, "union");
  record->tag = tag ? tag->name->chars : NULL;
  record->at_file_scope = scope_depth(p) == 0;
  Type *type = type_copy(
      p->arena, &(Type){.kind = record->is_union ? TYPE_UNION : TYPE_STRUCT, .record = record});
  if (tag)
    bind_name(p, &tag->name->tag, NULL, type, scope_depth(p));
  return type;
}

static Type *mention_record(Parser *p, const Token *keyword, const Token *tag) {
  const Binding *known = visible(p, tag->name->tag);
  if (known)
    return known->type;
  if (p->context.block)
    return new_record(p, keyword, tag);
  // Declared at file scope even from a parameter list, so that a later definition completes it.
  int depth = p->depth;
  p->depth = p->context.hidden_depth;
  Type *type = new_record(p, keyword, tag);
  p->depth = depth;
  Node *forward = new_node(p, NODE_VERBATIM, tag);
  forward->text = arena_format(p->arena, "%s %s;", keyword->name->chars, tag->name->chars);
  emit(p, forward);
  return type;
}

// record = ("struct" | "union") identifier? ("{" members* "}")?
static Type *parse_record(Parser *p, const Token *keyword) {
  const char *attributes = parse_attributes(p, NULL);
  const Token *tag = is(peek(p), "{") ? NULL : expect_identifier(p);
  if (tag && !is(peek(p), "{"))
    return mention_record(p, keyword, tag);
  const Binding *known = tag ? visible(p, tag->name->tag) : NULL;
  Type *type = known && known->depth == scope_depth(p) ? known->type : new_record(p, keyword, tag);
  Record *record = type->record;
  if (!record || record->size)
    fail_at(p, keyword, "this type is defined twice: rename one of them");
  record->size = -1;
  Range resumed = enter(p, expect_group(p, "{"));
  while (p->at < p->end)
    parse_members(p, record);
  leave(p, resumed);
  record->attributes = parse_attributes(p, attributes);
  record->complete = true;
  record_lay_out(record);
  record->size = record->size ? record->size : -1;
  if (!tag && is(peek(p), ";"))
    return type; // an anonymous member, printed in place
  record->tag = tag ? record->tag : made_up_tag(p);
  Node *definition = new_node(p, NODE_DEFINE_TYPE, keyword);
  definition->operand = type;
  emit(p, definition);
  return type;
}

// enumerator = identifier attributes ("=" constant)?
static Node *parse_enumerator(Parser *p, int64_t *next) {
  const Token *name = expect_identifier(p);
  Node *node = new_node(p, NODE_DECLARATION, name);
  parse_attributes(p, NULL);
  if (consume(p, "=")) {
    node->a = parse_conditional(p);
    node_constant(node->a, next);
  }
  node->symbol = declare(p, name, SYMBOL_ENUMERATOR, type_basic(TYPE_INT, false), false);
  node->symbol->value = *next;
  *next += *next < INT64_MAX;
  return node;
}

// enumeration = "enum" identifier? ("{" enumerator,+ "}")?
static Type *parse_enumeration(Parser *p, const Token *keyword) {
  parse_attributes(p, NULL);
  const char *tag = is(peek(p), "{") ? made_up_tag(p) : expect_identifier(p)->name->chars;
  Type *type = type_copy(p->arena, type_basic(TYPE_INT, false));
  type->spelling = tag ? arena_format(p->arena, "enum %s", tag) : NULL;
  if (!is(peek(p), "{"))
    return type;
  Node *definition = new_node(p, NODE_DEFINE_TYPE, keyword);
  definition->operand = type;
  Range resumed = enter(p, expect_group(p, "{"));
  int64_t next = 0;
  do
    list_push(p->arena, &definition->list, parse_enumerator(p, &next));
  while (consume(p, ",") && p->at < p->end);
  leave(p, resumed);
  emit(p, definition);
  return type;
}

// typeof = "typeof" "(" (type-name | expression) ")"
static Type *parse_typeof(Parser *p) {
  Range resumed = enter(p, expect_group(p, "("));
  Node *operand = starts_type(p, 0) ? NULL : parse_expression(p);
  Type *type = operand ? operand->type : parse_type_name(p);
  leave(p, resumed);
  if (!operand || type->kind != TYPE_UNKNOWN)
    return type;
  Text text = {.arena = p->arena};
  print_expression(&text, operand);
  return type_copy(p->arena,
                   &(Type){.spelling = arena_format(p->arena, "__typeof__(%s)", text.chars)});
}

// ---- Arithmetic types

typedef struct {
  int count, longs;
  TypeKind kind;
  bool is_unsigned, is_signed, is_exotic;
  const char *text;
} Words;

static void add_word(Parser *p, Words *words) {
  static const struct {
    const char *word;
    TypeKind kind;
  } kinds[] = {{"void", TYPE_VOID},   {"_Bool", TYPE_BOOL},  {"char", TYPE_CHAR},
               {"short", TYPE_SHORT}, {"float", TYPE_FLOAT}, {"double", TYPE_DOUBLE}};
  Token *token = take_token(p);
  if (++words->count > 6)
    fail_at(p, token, "too many words for a type");
  if (is(token, "_Atomic") && is(peek(p), "("))
    expect_group(p, "(");
  const char *text =
      p->at > token + 1 ? range_text(p->arena, (Range){token, p->at}, " ") : token->name->chars;
  words->text = words->text ? arena_format(p->arena, "%s %s", words->text, text) : text;
  words->is_exotic |= kind_of(token) != KEYWORD_BASIC;
  words->longs += is(token, "long");
  words->is_unsigned |= is(token, "unsigned");
  words->is_signed |= keyword_is(token, "signed");
  for (size_t at = 0; at < sizeof kinds / sizeof *kinds; at++)
    if (is(token, kinds[at].word))
      words->kind = kinds[at].kind;
}

static Type words_type(const Words *words) {
  if (words->is_exotic)
    return (Type){.spelling = words->text};
  Type type = {.kind = words->kind, .is_unsigned = words->is_unsigned};
  if (words->kind == TYPE_DOUBLE && words->longs)
    type.kind = TYPE_LONG_DOUBLE;
  else if (words->kind == TYPE_UNKNOWN)
    type.kind = words->longs > 1 ? TYPE_LONG_LONG : words->longs ? TYPE_LONG : TYPE_INT;
  else if (words->kind == TYPE_CHAR && words->is_signed)
    type.spelling = "signed char";
  return type;
}

// ---- All specifiers

static void add_storage(Parser *p, Specifiers *specifiers) {
  const Token *token = take_token(p);
  specifiers->is_typedef |= is(token, "typedef");
  specifiers->is_static |= is(token, "static");
  specifiers->is_extern |= is(token, "extern");
  // Loops take the addresses of the variables that they use.
  specifiers->is_auto |= is(token, "auto");
  if (!is(token, "register") && !is(token, "auto") &&
      !strstr(specifiers->storage, token->name->chars))
    specifiers->storage = arena_format(p->arena, "%s%s ", specifiers->storage, token->name->chars);
}

// compound = record | enumeration | typeof | "__auto_type"
static Type *parse_compound(Parser *p, Specifiers *specifiers) {
  const Token *keyword = take_token(p);
  specifiers->is_inferred = is(keyword, "__auto_type");
  if (specifiers->is_inferred)
    return type_copy(p->arena, &(Type){.spelling = "__auto_type"});
  if (keyword_is(keyword, "typeof"))
    return parse_typeof(p);
  return is(keyword, "enum") ? parse_enumeration(p, keyword) : parse_record(p, keyword);
}

// modifier = qualifier | "(" "const" ")" | "face" | "vertex" | "symmetric" | "trace"
//          | "__extension__"
// Qualifiers, and Basilisk's words before a handle.
static bool parse_modifier(Parser *p, Type *modifiers) {
  if (kind_of(peek(p)) == KEYWORD_QUALIFIER || is(peek(p), "_Atomic"))
    apply_qualifier(modifiers, take_token(p));
  else if (is_maybe_constant(p, 0)) {
    modifiers->maybe_constant = true;
    p->at += 3;
  } else if (is_staggering(p, 0)) {
    const Token *word = take_token(p);
    modifiers->is_face = is(word, "face");
    modifiers->is_vertex = is(word, "vertex");
    modifiers->is_symmetric = is(word, "symmetric");
  } else if (is(peek(p), "trace") && starts_type(p, 1))
    take_token(p); // it only asks for profiling
  else
    return consume(p, "__extension__");
  return true;
}

static Type *modified(Parser *p, Type type, const Type *modifiers) {
  type.is_const |= modifiers->is_const;
  type.is_volatile |= modifiers->is_volatile;
  type.is_atomic |= modifiers->is_atomic;
  type.is_face |= modifiers->is_face;
  type.is_vertex |= modifiers->is_vertex;
  type.is_symmetric |= modifiers->is_symmetric;
  type.maybe_constant |= modifiers->maybe_constant;
  return type_copy(p->arena, &type);
}

static bool at_unknown_type(Parser *p) {
  return is_identifier(peek(p)) && !starts_type(p, 0) &&
         (is_identifier(peek_at(p, 1)) || is(peek_at(p, 1), "*"));
}

// System headers use types that are built into the compiler of their platform, as for vectors.
static bool at_type_word(Parser *p, const Specifiers *specifiers, const Words *words) {
  KeywordKind kind = kind_of(peek(p));
  if (is(peek(p), "_Atomic"))
    return is(peek_at(p, 1), "(");
  if (is_extended_float(p, peek(p)))
    return !specifiers->is_typedef || !words->count || is_identifier(peek_at(p, 1));
  return kind == KEYWORD_BASIC || kind == KEYWORD_EXOTIC ||
         (p->in_system_header && !words->count && is_identifier(peek(p)) &&
          !lookup(p, peek(p)->name));
}

// specifiers = (storage | attributes | type-word | compound | typedef-name | modifier)+
Specifiers parse_specifiers(Parser *p) {
  Specifiers specifiers = {.storage = ""};
  Type modifiers = {0}, *named = NULL;
  Words words = {0};
  const Token *first = p->at;
  nest(p);
  for (;;) {
    const Token *token = peek(p);
    KeywordKind kind = kind_of(token);

    bool is_open = !named && !words.count;
    if (kind == KEYWORD_STORAGE)
      add_storage(p, &specifiers);
    else if (kind == KEYWORD_ATTRIBUTE)
      specifiers.attributes = parse_attributes(p, specifiers.attributes);
    else if (!named && at_type_word(p, &specifiers, &words))
      add_word(p, &words);
    else if (is_open && kind == KEYWORD_COMPOUND)
      named = parse_compound(p, &specifiers);
    else if (is_open && (named = named_type(p, token)))
      take_token(p);
    else if (!parse_modifier(p, &modifiers))
      break;
  }
  p->nesting--;
  if (!named && !words.count && at_unknown_type(p))
    fail_at(p, peek(p), "unknown type '%s': %s", peek(p)->name->chars,
            is(peek(p), "Cache") || is(peek(p), "astats")
                ? "it belongs to adaptive trees, so compile with -grid=quadtree or octree, or with "
                  "-uniform=LEVEL"
                : "check its spelling, or include its header");
  if (p->at == first && !(is(peek(p), "main") && is(peek_at(p, 1), "(")))
    fail_expected(p, "a declaration");
  specifiers.type = modified(p, named ? *named : words_type(&words), &modifiers);
  return specifiers;
}
