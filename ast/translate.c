// The translator's steps, in order.
#include "ast/parse/parser.h"
#include "ast/passes/passes.h"
#include "ast/print/print.h"

#include <dlfcn.h>
#include <stdlib.h>

static void mark_reachable(Arena *arena, List roots) {
  EACH(Symbol, symbol, roots)
    if (!symbol->is_reachable) {
      symbol->is_reachable = true;
      EACH(Symbol, used, symbol->uses)
        list_push(arena, &roots, used);
    }
}

// What the program cannot use is left out, which saves the system compiler most of its time.
static void find_reachable(Parser *p) {
  static const char *const printed_calls[] = {
      "tegu_get",        "tegu_at",          "tegu_in",           "tegu_view",
      "tegu_shifted",    "tegu_child_point", "tegu_parent_point", "tegu_located_get",
      "tegu_located_at", "tegu_listed_point"};
  Unit *unit = p->unit;
  for (size_t at = 0; at < sizeof printed_calls / sizeof *printed_calls; at++)
    if (name_of(p, printed_calls[at])->binding)
      use_symbol(p, lookup(p, name_of(p, printed_calls[at])));
  EACH(Node, item, unit->items)
    if (item->symbol && !item->symbol->is_static && !unit->options->whole_program)
      use_symbol(p, item->symbol);
  mark_reachable(p->arena, p->root.uses);
  List loops = {0};
  EACH(Loop, loop, unit->loops)
    if (loop->function && loop->function->is_reachable && loop->function->definition) {
      loop->number = loops.count;
      list_push(p->arena, &loops, loop);
    }
  unit->loops = loops;
}

// Old programs call the C library without its headers. This process is linked to the same library.
static bool may_be_linked(const Parser *p, const char *name) {
  return !p->options->whole_program || dlsym(RTLD_DEFAULT, name) ||
         (p->options->openmp && strncmp(name, "omp_", 4) == 0);
}

// C would take the result as an int, or leave the complaint to the linker, which names no line.
static void report_strangers(Parser *p) {
  EACH(Stranger, stranger, p->strangers)
    if (stranger->caller->is_reachable && !stranger->name.name->function &&
        (stranger->is_about_cell || !may_be_linked(p, stranger->name.name->chars)))
      fail_at(p, &stranger->name, "unknown function '%s': check its spelling, or declare it first",
              stranger->name.name->chars);
}

static void translate_unit(Unit *unit, const char *source, size_t length, Text *code) {
  Parser *p = arena_take(unit->arena, sizeof *p);
  *p = (Parser){
      .unit = unit, .arena = unit->arena, .options = unit->options, .names.arena = unit->arena};
  p->nothing.name = name_of(p, "");
  Place start = {name_of(p, "<source>")->chars, 1};
  if (length > MAX_SOURCE_BYTES)
    unit_fail(unit, start, "the program and its headers exceed %d MB", MAX_SOURCE_BYTES >> 20);
  Tokens tokens = {0};
  lex(unit, &p->names, source, length, start, &tokens);
  Place end = tokens.count ? place_of(&tokens.items[tokens.count - 1]) : start;
  unit->reading = &p->at;
  parse_unit(p, tokens_finish(unit, &tokens, end));
  if (unit->errors && !unit->options->check)
    return;
  find_reachable(p);
  report_strangers(p);
  check_reductions(unit);
  warn_of_hazards(unit);
  number_points(unit);
  find_exposed(unit);
  privatise_scratch(unit);
  if (unit->options->device) {
    find_effects(unit);
    discard_early(unit);
  }
  sink_waits(unit);
  Ir *ir = ir_build(unit);
  if (unit->options->check && unit->options->device)
    ir_report_host_loops(ir, &unit->messages);
  print_unit(code, unit, ir);
}

// Errors and a full arena both jump back here.
static void run_guarded(Unit *unit, const char *source, size_t length, Text *code) {
  jmp_buf exhausted;
  unit->arena->exhausted = &exhausted;
  if (setjmp(exhausted) != 0) {
    if (unit->arena->limit == 0)
      unit->errors++;
    else {
      const Token *at = unit->reading ? *unit->reading : NULL;
      unit->arena->limit = 0;
      unit_error(
          unit, at ? place_of(at) : (Place){"<source>", 1},
          "the program needs more than %d MB to translate: do its macros expand without end?",
          MAX_MEMORY >> 20);
    }
  } else if (setjmp(unit->failed) == 0)
    translate_unit(unit, source, length, code);
  unit->arena->exhausted = NULL;
}

Translation translate(const char *source, size_t length, const TranslateOptions *options) {
  Arena arena = {.limit = MAX_MEMORY};
  Unit unit = {.arena = &arena, .options = options, .messages.arena = &arena};
  Text code = {.arena = &arena};
  run_guarded(&unit, source, length, &code);
  Translation result = {.messages = strdup(unit.messages.chars ? unit.messages.chars : "")};
  if (!unit.errors && code.chars) {
    result.code = strdup(code.chars);
    result.length = code.length;
  }
  tegu_release_all(&arena);
  return result;
}

void translation_free(Translation *translation) {
  free(translation->code);
  free(translation->messages);
  *translation = (Translation){0};
}
