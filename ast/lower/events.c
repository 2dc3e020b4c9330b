// Events. Each becomes a function, one more for each part of its schedule, and a TeguEvent.
#include "ast/parse/parser.h"
#include "base/string_list.h"

enum { MAX_SPECS = 3 };

static const char END_TIME[] = "1234567890"; // TEGU_END_TIME

typedef struct {
  const Token *name;
  int number, specs;
  Tokens members; // of the TeguEvent
  EventNote *note;
} Event;

static void define(Parser *p, Range declaration) {
  parse_on_the_side(p, declaration, (Context){0});
}

static Range with_end_time(Parser *p, Range spec) {
  Tokens tokens = {0};
  for (const Token *token = spec.begin; token < spec.end; token++)
    if (is(token, "end") &&
        (!lookup(p, token->name) || (range_length(spec) == 3 && is(token - 1, "="))))
      add_quoted(p, &tokens, token, END_TIME);
    else
      add_token(p, &tokens, token);
  return finish(p, &tokens, spec.begin);
}

static void add_list(Parser *p, Event *event, Range spec) {
  const Token *at = spec.begin;
  bool is_times = is(at, "t");
  Range values = inside(spec.begin + 2), list = quote(p, at, "tegu_list_%d", p->serial++);
  if (range_length(values) == 0 || after(spec.begin + 2) != spec.end || (!is_times && !is(at, "i")))
    fail_at(p, at, "an event's list is written as t = {0.1, 0.2} or i = {1, 5}");
  define(p, quote(p, at, "static const %s %R[] = {%R %s -1};", is_times ? "double" : "int", list,
                  with_end_time(p, values), is(values.end - 1, ",") ? "" : ","));
  add_quoted(p, &event->members, at, ".%s = %R,", is_times ? "times" : "steps", list);
}

// The library tells a start, a test and a step apart by what they do to i and t.
static void add_spec(Parser *p, Event *event, Range spec) {
  const Token *at = spec.begin;
  if (event->specs == MAX_SPECS)
    fail_at(p, at, "an event takes at most a start, a test and a step");
  Range function = quote(p, at, "tegu_spec_%d_%d", event->number, event->specs);
  define(p, quote(p, at,
                  "static int %R (int *tegu_i, double *tegu_t) {"
                  "  int i = *tegu_i; double t = *tegu_t; int tegu_holds = (%R) != 0;"
                  "  *tegu_i = i, *tegu_t = t; return tegu_holds; }",
                  function, with_end_time(p, spec)));
  add_quoted(p, &event->members, at, ".specs[%d] = %R,", event->specs++, function);
}

// ---- Schedules in words ------------------------------------------------------------------------

static void add_written(Text *text, Range range) {
  static const char *const tight_before[] = {")", "}", ",", "++", "(", ".", "/", "*", NULL};
  static const char *const tight_after[] = {"(", "{", "++", ".", "/", "*", NULL};
  for (const Token *token = range.begin; token < range.end; token++) {
    bool is_tight = token == range.begin || string_is_among(token->name->chars, tight_before) ||
                    string_is_among(token[-1].name->chars, tight_after);
    text_add(text, "%s%s", is_tight ? "" : " ", token->name->chars);
  }
}

// Returns NULL unless the specification is a plain step or a list.
static const char *repetition(Parser *p, Range spec) {
  const Token *first = spec.begin;
  if (range_length(spec) == 2 && (is(first, "++") || is(first + 1, "++")))
    return is(first, "i") || is(first + 1, "i") ? "at every step" : "at intervals of 1 in t";
  if (range_length(spec) < 3 || (!is(first, "i") && !is(first, "t")))
    return NULL;
  if (is(first + 1, "=") && is(first + 2, "{"))
    return arena_format(p->arena, "%d times",
                        range_split(p->arena, inside(spec.begin + 2), ",").count);
  if (!is(first + 1, "+="))
    return NULL;
  Text size = {.arena = p->arena};
  add_written(&size, (Range){spec.begin + 2, spec.end});
  if (is(first, "i") && strcmp(size.chars, "1") == 0)
    return "at every step";
  return arena_format(p->arena, is(first, "i") ? "every %s steps" : "at intervals of %s in t",
                      size.chars);
}

// Whether it sets i or t to a value that depends on neither.
static bool is_start(Range spec) {
  for (const Token *token = spec.begin + 1; token < spec.end; token++)
    if (is(token, "i") || is(token, "t"))
      return false;
  return range_length(spec) > 2 && is(spec.begin + 1, "=");
}

static void describe_schedule(Parser *p, List specs, EventNote *note) {
  Text written = {.arena = p->arena};
  bool only_starts = specs.count > 0;
  EACH(Range, spec, specs) {
    if (range_length(*spec) == 0 || is(spec->begin, "last") || is(spec->begin, "first"))
      continue;
    text_add(&written, "%s", written.length ? "; " : "");
    add_written(&written, *spec);
    only_starts &= is_start(*spec);
    if (!note->how_often)
      note->how_often = repetition(p, *spec);
  }
  note->schedule = written.length ? written.chars : "";
  if (!note->how_often && only_starts && written.length)
    note->how_often = "once";
}

// ---- Parsing ------------------------------------------------------------------------------------

// schedule = ("(" (spec ("," | ";"))* spec? ")")?
// spec = "last" | "first" | ("i" | "t") "=" "{" expression,+ "}" | expression
static void parse_schedule(Parser *p, Event *event) {
  List specs = is(peek(p), "(") ? range_split(p->arena, expect_group(p, "("), ";,") : (List){0};
  describe_schedule(p, specs, event->note);
  EACH(Range, spec, specs) {
    int length = range_length(*spec);
    if (length == 1 && (is(spec->begin, "last") || is(spec->begin, "first")))
      add_quoted(p, &event->members, spec->begin, ".%R = 1,", *spec);
    else if (length > 3 && is(spec->begin + 1, "=") && is(spec->begin + 2, "{"))
      add_list(p, event, *spec);
    else if (length > 0)
      add_spec(p, event, *spec);
  }
}

// event = "event" identifier schedule statement
bool parse_event(Parser *p) {
  if (!is(peek(p), "event") || peek_at(p, 1)->kind != TOKEN_WORD || starts_type(p, 0))
    return false;
  take_token(p);
  Event event = {.name = take_token(p), .number = p->serial++};
  const Token *at = event.name;
  event.note = arena_take(p->arena, sizeof *event.note);
  parse_schedule(p, &event);
  Range action = quote(p, at, "tegu_event_%s_%d", at->name->chars, event.number);
  event.note->name = at->name->chars, event.note->action = action.begin->name->chars;
  list_push(p->arena, &p->unit->events, event.note);
  parse_on_the_side(p,
                    quote(p, at, "static int %R (const int i, const double t) { %R return 0; }",
                          action, skip_statement(p)),
                    (Context){.in_event = true});
  Text file = {.arena = p->arena};
  text_add_quoted(&file, at->file);
  define(p, quote(p, at,
                  "static const TeguEvent tegu_schedule_%d ="
                  "  {.name = \"%s\", .file = %s, .line = %d, .action = %R, %R};",
                  event.number, at->name->chars, file.chars, at->line, action,
                  finish(p, &event.members, at)));
  add_setup(p, quote(p, at, "tegu_event_add(&tegu_schedule_%d);", event.number));
  return true;
}
