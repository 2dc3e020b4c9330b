// Random host code between loops: the ways in which a program can use a variable or a local field,
// named or not. The loops come in a few shapes, so that all seeds share their kernels.
#include "tests/random/generator.h"

#include <stdarg.h>
#include <stdio.h>

enum { TOTALS = 3, MAX_DEPTH = 3 };

// How the host reaches a variable when it does not name it.
typedef enum { NAMED, BY_POINTER, BY_GLOBAL, BY_NESTED, BY_CALLBACK, ROUTES } Route;

// Each of these makes the translator careful throughout a program, so most programs go without.
enum { HOOKS = 1, LIMITERS = 2, VALUE_POINTERS = 4 };

typedef struct {
  const char *type;
  bool is_real;
  Route route;
  int length; // of an array, or 0
} Total;

typedef struct {
  Generator *g;
  unsigned rarities;
  Total totals[TOTALS];
  Route scratch_route;
  int latest;           // the total that was last used
  int scratch_forms[2]; // one careless use rules private copies out, so a seed has few forms
  int depth, loops;     // of the statements around this one, and how many of those are C loops
  int holds;            // a local field is being reached: no other may take its number or `held`
  bool may_leave;       // by longjmp(), which would not delete local fields
} Host;

__attribute__((format(printf, 1, 2))) static void line(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printf("  ");
  vprintf(format, arguments);
  printf("\n");
  va_end(arguments);
}

// A kernel's text holds its line, which would make each loop a kernel of its own.
#define LOOP(...) (printf("#line 1 \"loop\"\n"), line(__VA_ARGS__))

static const char *any_field(Host *host) {
  return host->g->fields[pick(host->g, host->g->field_count)].name;
}

static void statements(Host *host, int most);

// ---- Variables

// A fault shows when one variable is used twice running.
static int pick_total(Host *host) {
  if (one_in(host->g, 4))
    host->latest = pick(host->g, TOTALS);
  return host->latest;
}

static void declare_route(const char *name, const char *type, const char *place, Route route) {
  if (route == BY_POINTER)
    line("%s * to_%s = &%s;", type, name, place);
  if (route == BY_GLOBAL)
    line("store (&%s); %s * to_%s = stored;", place, type, name);
  if (route == BY_NESTED || route == BY_CALLBACK)
    line("%s get_%s (void) { return %s; }", type, name, place);
  if (route == BY_CALLBACK)
    line("struct { %s (* get) (void); } via_%s = {get_%s};", type, name, name);
}

static void note_by_route(const char *name, Route route) {
  if (route == BY_POINTER || route == BY_GLOBAL)
    line("note (*to_%s);", name);
  else
    line(route == BY_NESTED ? "note (get_%s());" : "note (via_%s.get());", name);
}

static Route pick_route(Generator *g) {
  return one_in(g, 2) ? NAMED : (Route)pick(g, ROUTES);
}

static void declare_variables(Host *host) {
  static const char *const TYPES[] = {"double", "float",    "int",    "unsigned", "long", "size_t",
                                      "short",  "uint16_t", "int8_t", "uint8_t",  "bool", "double"};
  Generator *g = host->g;
  for (int n = 0; n < TOTALS; n++) {
    int type = pick(g, sizeof TYPES / sizeof *TYPES);
    Total *total = &host->totals[n];
    *total = (Total){TYPES[type], type < 2 || type == 11, pick_route(g), 0};
    total->length = type == 11 ? 2 : 0;
    char name[8], place[16];
    snprintf(name, sizeof name, "t%d", n);
    snprintf(place, sizeof place, total->length ? "t%d[1]" : "t%d", n);
    const char *storage = one_in(g, 8) ? "static " : "";
    line("%s%s %s%s = {%d};", storage, total->type, name, total->length ? "[2]" : "", pick(g, 60));
    declare_route(name, total->type, place, total->route);
  }
  line("int s = 1; Tally tally = {0}; int * spare = %s;", one_in(g, 4) ? "tally.spare" : "&k");
  host->scratch_route = pick_route(g);
  host->scratch_forms[0] = pick(g, 1000);
  host->scratch_forms[1] = one_in(g, 2) ? 0 : pick(g, 1000);
  declare_route("s", "int", "s", host->scratch_route);
}

static void observe_total(Host *host) {
  int n = pick_total(host);
  const Total *total = &host->totals[n];
  const char *element = total->length ? "[1]" : "";
  char name[8];
  snprintf(name, sizeof name, "t%d", n);
  if (total->route != NAMED)
    note_by_route(name, total->route);
  else if (one_in(host->g, 6))
    line("{ typedef char row[(uint8_t) (long) t%d%s + 1]; note (sizeof (row)); }", n, element);
  else if (one_in(host->g, 8))
    line("{ struct { char row[(uint8_t) (long) t%d%s + 1]; } r; note (sizeof r); }", n, element);
  else
    line("note (t%d%s);", n, element);
}

static void assign_total(Host *host) {
  int n = pick_total(host);
  const Total *total = &host->totals[n];
  if (total->route == BY_POINTER || total->route == BY_GLOBAL)
    line("*to_t%d = 9*k;", n);
  else
    line("t%d%s = 9*k;", n, total->length ? "[1]" : "");
}

// Extremes of integers use all their bits. Sums stay small, since a signed one may not overflow.
static void reduce(Host *host) {
  int n = pick_total(host), form = pick(host->g, 8);
  const Total *total = &host->totals[n];
  const char *field = any_field(host), *section = total->length ? "[:2]" : "";
  const char *spread = total->is_real ? "" : "*0x9e3779b97f4a7c15u";
  char t[16];
  snprintf(t, sizeof t, total->length ? "t%d[1]" : "t%d", n);
  if (form < 3)
    LOOP("foreach (reduction(+:t%d%s)) %s += (int) %s[];", n, section, t, field);
  else if (form < 7)
    LOOP("foreach (reduction(%s:t%d%s)) { %s v = (int) %s[]%s; if (v %c %s) %s = v; }",
         form < 5 ? "min" : "max", n, section, total->type, field, spread, form < 5 ? '<' : '>', t,
         t);
  else {
    line("%s = 9*k;", t);
    LOOP("foreach (reduction(max:t%d%s)) if (sq (%s[]) > sq ((double) %s)) %s = %s[];", n, section,
         field, t, t, field);
  }
}

// The number that is added comes from the host, and may be a result that is still on its way.
static void write_field(Host *host) {
  Generator *g = host->g;
  const char *to = any_field(host), *from = any_field(host);
  int n = pick_total(host);
  const Total *total = &host->totals[n];
  char added[40] = "k";
  if (one_in(g, 3) && (total->route == BY_POINTER || total->route == BY_GLOBAL))
    snprintf(added, sizeof added, "(uint8_t) (long) *to_t%d", n);
  else if (one_in(g, 3))
    snprintf(added, sizeof added, "(uint8_t) (long) t%d%s", n, total->length ? "[1]" : "");
  LOOP("foreach() %s[] = ((int) %s[%s] + %s) %% 101;", to, from,
       to != from && one_in(g, 4) ? "1" : "", added);
}

// Only some of these may have private copies. The others carry a value from cell to cell.
static void use_scratch(Host *host) {
  static const char *const BODIES[] = {
      "s = v + k; v = 3*s;",
      "s = v + k; v = 3*s;",
      "s = v; v = doubled (&s);",
      "tally.last = v; v = tally.last + tally.sum % 7;",
      "if (v % 3) s = v; v += s;",
      "tally.last = v; add_last (&tally); v = tally.sum % 1000;",
      "tally.last = v; add_to (tally.spare, v); v = tally.spare[1] % 1000;",
      "s = v; spare = &s;",
      "switch (v % 2) { case 0: s = v; /* falls through */ default: v += s; }"};
  const char *field = any_field(host);
  LOOP("foreach() { int v = %s[]; %s %s[] = v %% 101; }", field,
       BODIES[host->scratch_forms[pick(host->g, 2)] % (sizeof BODIES / sizeof *BODIES)], field);
}

static void observe_scratch(Host *host) {
  static const char *const FORMS[] = {"s = k;", "note (tally.sum);",
                                      "note (spare[spare == tally.spare]);", "tally.last = k;",
                                      "note (s);"};
  if (host->scratch_route != NAMED)
    note_by_route("s", host->scratch_route);
  else
    line("%s", FORMS[pick(host->g, sizeof FORMS / sizeof *FORMS)]);
}

// ---- Local fields

// Each form has a part that comes while the field is still named, and a part that comes last.
static void reach_field(Host *host, const char *name) {
  static const struct {
    unsigned rarity;
    const char *first, *last;
  } FORMS[] = {
      {0, "", ""},
      {0, "", "note (weigh (%s));"},
      {0, "", "note (weigh_named (\"%s\"));"},
      {0, "", "note (weigh_all());"},
      {0, "held = %s;", "note (weigh_held());"},
      {0, "scalar * list = {%s};", "note (weigh (list[0]));"},
      {0, "int number = %s.i;", "note (weigh ((scalar){number}));"},
      {0, "Reader reader = {weigh_named, \"%s\"};", "note (reader.read (reader.name));"},
      {0, "", "wanted = \"%s\"; qsort ((int[]){1, 2}, 2, sizeof (int), order_by_name);"},
      {0, "double inner (void) { return weigh (%s); }", "note (inner());"},
      {0, "", "dump (\"snapshot\"); restore (\"snapshot\", all); note (weigh_all());"},
      {0, "real * value = NULL; foreach (serial) value = &%s[];", "note (*value);"},
      {HOOKS, "%s.delete = hook_on_own;", ""},
      {HOOKS, "held = %s; scalar witness[]; witness.delete = hook_on_held;", ""},
      {LIMITERS, "a.gradient = slope_by_name;", "wanted = \"%s\"; note (a.gradient (0, 0, 0));"},
      {VALUE_POINTERS, "scalar copy = %s; real * value = NULL; foreach (serial) value = &copy[];",
       "note (*value);"}};
  int form;
  do
    form = pick(host->g, sizeof FORMS / sizeof *FORMS);
  while (FORMS[form].rarity & ~host->rarities);
  if (!one_in(host->g, 3))
    write_field(host);
  line(FORMS[form].first, name);
  // What follows leaves the field alone, so that it could be released.
  int reached = host->g->field_count--;
  host->holds++;
  statements(host, 2);
  host->holds--;
  host->g->field_count = reached;
  line(FORMS[form].last, name);
}

static void local_field(Host *host) {
  Generator *g = host->g;
  if (host->may_leave || host->holds) {
    write_field(host);
    return;
  }
  const char *from = any_field(host);
  Field *field = &g->fields[g->field_count++];
  snprintf(field->name, sizeof field->name, "f%d", g->names_used++);
  line("{ scalar %s[];", field->name);
  LOOP("foreach() %s[] = ((int) %s[] + k) %% 101;", field->name, from);
  statements(host, 2);
  reach_field(host, field->name);
  line("}");
  g->field_count--;
}

// ---- Jumps

static void branch(Host *host) {
  bool switches = one_in(host->g, 3);
  line(switches ? "switch (k %% 3) { case 0: {" : "if (k %% 2) {");
  statements(host, 2);
  line(!switches ? "} else {" : one_in(host->g, 2) ? "} break; default: {" : "} default: {");
  statements(host, 2);
  line(switches ? "} }" : "}");
}

static void repeat(Host *host) {
  int name = host->g->names_used++;
  bool by_goto = one_in(host->g, 4);
  if (by_goto)
    line("int turn%d = 0; again%d: {", name, name);
  else
    line("for (int turn%d = 0; turn%d < 3; turn%d++) {", name, name, name);
  host->loops += !by_goto;
  statements(host, 3);
  host->loops -= !by_goto;
  line(by_goto ? "} if (++turn%d < 2) goto again%d;" : "}", name, name);
}

static void jump(Host *host) {
  Generator *g = host->g;
  const char *way = host->may_leave && one_in(g, 2) ? (one_in(g, 2) ? "leave()" : "way_out()")
                    : host->loops                   ? (one_in(g, 2) ? "break" : "continue")
                    : one_in(g, 2)                  ? "return"
                                                    : NULL;
  if (way)
    line("if (k %% 3 == %d) %s;", pick(g, 3), way);
  else if (!host->holds && g->field_count == GLOBAL_CELLS)
    line("restart();");
}

// A reduction, and at once something that may need its result.
static void reduce_and_use(Host *host) {
  reduce(host);
  if (one_in(host->g, 2))
    reduce(host);
  if (host->may_leave && one_in(host->g, 2))
    line("if (k %% 3) %s;", one_in(host->g, 2) ? "leave()" : "way_out()");
  observe_total(host);
}

static void use_scratch_and_observe(Host *host) {
  use_scratch(host);
  observe_scratch(host);
}

static void statements(Host *host, int most) {
  static void (*const KINDS[])(Host *) = {
      reduce,          reduce,        reduce_and_use, reduce_and_use, write_field,
      write_field,     observe_total, assign_total,   use_scratch,    use_scratch_and_observe,
      observe_scratch, jump,          local_field,    local_field,    branch,
      repeat};
  enum { COUNT = sizeof KINDS / sizeof *KINDS, NESTING = 4 };
  host->depth++;
  for (int count = (most + 1) / 2 + pick(host->g, most / 2 + 1); count > 0; count--)
    KINDS[pick(host->g, host->depth < MAX_DEPTH ? COUNT : COUNT - NESTING)](host);
  host->depth--;
}

static void print_seed(int seed, unsigned rarities) {
  Generator g = {.random = (uint64_t)seed << 32,
                 .fields = {{.name = "a"}, {.name = "b"}, {.name = "c"}},
                 .field_count = GLOBAL_CELLS};
  Host host = {.g = &g, .rarities = rarities, .may_leave = one_in(&g, 5)};
  printf("\nvoid body_%d (void)\n{\n", seed);
  declare_variables(&host);
  if (host.may_leave)
    line("void (* way_out) (void) = leave;");
  statements(&host, 10);
  for (int n = 0; n < TOTALS; n++)
    if (!one_in(&g, 3))
      observe_total(&host);
  printf("}\n\nvoid seed_%d (void)\n{\n", seed);
  line(host.may_leave ? "if (!setjmp (landing)) call_deeper (body_%d);" : "body_%d();", seed);
  line("watch_stack();");
  printf("}\n");
}

void print_host_program(int group) {
  Generator g = {.random = (uint64_t)group};
  unsigned rarities = (unsigned)pick(&g, 8);
  rarities &= (unsigned)pick(&g, 8);
  int first = (group - 1) * SEEDS_PER_GROUP + 1, end = first + SEEDS_PER_GROUP;
  printf("// %s\n#include \"host.h\"\n", group % 4 ? "double" : "single");
  for (int seed = first; seed < end; seed++)
    print_seed(seed, rarities);
  printf("\nint main()\n{\n");
  for (int seed = first; seed < end; seed++)
    line("run_seed (%d, seed_%d);", seed, seed);
  printf("}\n");
}
