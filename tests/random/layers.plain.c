// Random loops over layers: some whose layers are independent, and each way in which they are not.
#include "tests/random/generator.h"

#include <stdio.h>

// The first three are scalars, and the others are components of vectors.
static const char *const LAYERED[] = {"h", "g", "e", "v.x", "f.x"};
enum { SCALARS = 3, WRITABLE = 4, READABLE = 5 };

static const char *plain_field(Generator *g) {
  return g->fields[pick(g, GLOBAL_CELLS)].name;
}

static void print_offsets(Generator *g, int i, int j, const char *layer) {
  printf(g->dimension == 1 ? "[%d,0," : "[%d,%d,", i, j);
  printf("%s]", layer);
}

// A value of a field other than the written one. Most are in the same column, so that loops fuse.
static void print_read(Generator *g, int written) {
  static const char *const OTHER_LAYERS[] = {"1", "point.l > 0 ? -1 : 0", "- point.l",
                                             "nl - 1 - 2*point.l"};
  int field = (written + 1 + pick(g, READABLE - 1)) % READABLE, reach = one_in(g, 4);
  if (one_in(g, 5)) {
    printf("(int) %s[]", plain_field(g));
    return;
  }
  printf("(int) %s", LAYERED[field]);
  int i = reach * (pick(g, 4) - 2), j = reach * (pick(g, 3) - 1);
  print_offsets(g, i, j, one_in(g, 5) ? OTHER_LAYERS[pick(g, 4)] : "0");
}

// At most 750 in size.
static void print_term(Generator *g, int written) {
  bool chooses = one_in(g, 3);
  printf("(");
  print_read(g, written);
  printf(chooses ? " %% 2 ? " : " + ");
  print_read(g, written);
  printf(chooses ? " : point.l)" : " + point.l)");
}

static void independent(Generator *g) {
  int written = pick(g, WRITABLE);
  printf("  foreach() foreach_layer() %s%s[] = ((int) %s[] + ",
         one_in(g, 4) ? "if ((point.i + point.l) % 3) " : "", LAYERED[written], LAYERED[written]);
  print_term(g, written);
  printf(") %% 251;");
}

// Each ties the turns together in one way: @ is the written field, and # a term.
static void dependent(Generator *g) {
  static const char *const FORMS[] = {
      "int sum = 0; foreach_layer() @[] = sum = (sum + #) % 251;",
      "int last; foreach_layer() { if (point.l % 2 == 0) last = #; @[] = last % 251; }",
      "int top = 0; foreach_layer() @[] = top = # % 251; @[] = top;",
      "foreach_layer() { if (# % 5 == 0) break; @[] = point.l; }",
      "foreach_layer() { if (# % 5 == 0) continue; @[] = point.l; }",
      "foreach_layer() @[] = ((int) @[0,0,point.l > 0 ? -1 : 0] + #) % 251;",
      "foreach_layer() @[] = ((int) @[0,0,1] + #) % 251;",
      "for (int l = 0; l <= nl; l++) @[0,0,l] = ((int) @[0,0,l] + #) % 251;",
      "for (int l = 0; l < nl - 1; l++) @[0,0,l] = ((int) @[0,0,l] + #) % 251;",
      "int l; for (l = 0; l < nl; l++) @[0,0,l] = # % 251; @[] = l;",
      "int t[nl]; foreach_layer() t[point.l] = #; foreach_layer() @[] = t[nl-1-point.l] % 251;",
      "foreach_layer() { int t[nl]; for (int l = 0; l < nl; l++) t[l] = #; @[] = t[point.l]/3; }",
      "foreach_layer() @[] = # % 251; foreach_layer() @[] = ((int) @[] + #) % 251;",
      "int first = @[]; foreach_layer() @[] = (first + #) % 251;",
      "foreach_layer() a[] = ((int) a[] + #) % 251;",
      "foreach_layer() @[] = # % 251; b[] = ((int) b[] + 1) % 251;"};
  int written = pick(g, WRITABLE);
  printf("  foreach() { ");
  for (const char *at = FORMS[pick(g, sizeof FORMS / sizeof *FORMS)]; *at; at++)
    if (*at == '#')
      print_term(g, written);
    else
      printf("%s", *at == '@' ? LAYERED[written] : (char[]){*at, 0});
  printf(" }");
}

static void faces(Generator *g) {
  printf("  foreach_face() foreach_layer() f.x[] = ((int) f.x[] + (int) %s[%d] + 1) %% 251;",
         LAYERED[pick(g, SCALARS)], -pick(g, 2));
}

static void without_layers(Generator *g) {
  const char *written = plain_field(g);
  printf("  foreach() %s[] = ((int) %s[] + k) %% 251;", written, plain_field(g));
}

static void mixed_list(Generator *g) {
  const char *plain = plain_field(g);
  printf(
      "  foreach() for (scalar s in {%s, %s}) foreach_blockf (s) s[] = (2*(int) s[] + 1) %% 251;",
      LAYERED[pick(g, SCALARS)], plain);
}

static void layers_outside(Generator *g) {
  int written = pick(g, SCALARS);
  printf("  foreach_layer() foreach() %s[] = ((int) %s[%d] + _layer) %% 251;", LAYERED[written],
         LAYERED[(written + 1) % SCALARS], pick(g, 2));
}

static void reduction(Generator *g) {
  printf("  { long sum = 0; int most = 0; foreach (reduction(+:sum) reduction(max:most))"
         " foreach_layer() { int term = ");
  print_term(g, 0);
  printf(
      "; sum += term; most = max (most, term); } fprintf (stderr, \"%%ld %%d\\n\", sum, most); }");
}

// What a loop leaves unwritten in a new field must read as zero, in the ghosts too.
static void temporary(Generator *g) {
  printf("  { scalar t = new scalar[nl]; reset ({t}, 0); foreach() foreach_layer() ");
  printf("%st[] = ", one_in(g, 2) ? "if ((point.j + point.l) % 3) " : "");
  print_term(g, 0);
  printf("; foreach() foreach_layer() h[] = ((int) h[] + (int) t[%d]) %% 251; delete ({t}); }",
         pick(g, 4) - 2);
}

// Only a sweep that reads the other colour can do without the old values.
static void red_black(Generator *g) {
  const char *name = LAYERED[pick(g, SCALARS)];
  bool own_colour = g->in_place && one_in(g, 2), stripes = g->in_place && one_in(g, 2);
  printf("  for (int colour = 0; colour < 2; colour++) foreach (nowarning)"
         " if ((point.i%s) %% 2 == colour) foreach_layer() %s[] = ((int) %s[-1] + (int) %s",
         stripes ? "" : " + point.j", name, name, name);
  print_offsets(g, g->dimension == 1 ? 1 + own_colour : -own_colour, -1, one_in(g, 2) ? "1" : "0");
  printf(" + k) %% 251;");
}

static void levels(Generator *g) {
  int written = pick(g, SCALARS);
  const char *name = LAYERED[written], *other = LAYERED[(written + 1) % SCALARS];
  printf("  restriction ({%s, %s, f}); for (int l = 1; l <= depth(); l++) {", other,
         plain_field(g));
  printf(" foreach_level (l) foreach_layer() %s[] = ((int) coarse(%s) + (int) %s[1] + (int) f.x[])"
         " %% 251; boundary_level ({%s}, l); }",
         name, name, other, name);
}

static void print_layered_condition(Generator *g) {
  static const char *const FORMS[] = {"point.l + k", "(int) @[] % 7", "(int) a[] % 7 + point.l",
                                      "(int) @[0,0,1] % 7", "(int) e[ghost] % 7"};
  const char *name = LAYERED[pick(g, 2)];
  int side = pick(g, 2 * g->dimension);
  if (g->periodic[side / 2])
    return;
  printf("  %s[%s] = ", name, SIDES[side]);
  for (const char *at = FORMS[pick(g, sizeof FORMS / sizeof *FORMS)]; *at; at++)
    printf("%s", *at == '@' ? name : (char[]){*at, 0});
  printf("; //\n");
}

void print_layered_fields(Generator *g) {
  printf("  g = new scalar[nl], e = new scalar[nl];\n  v = new vector[nl];\n"
         "  f = new face vector[nl];\n  reset ({g, e, v, f}, 0);\n"
         "  foreach (cpu) foreach_layer() for (scalar s in {h, g, e, v})\n"
         "    s[] = scrambled (x, y, point.l, s.i);\n");
  for (int count = pick(g, 5); count > 0; count--)
    print_layered_condition(g);
}

void print_layered_statement(Generator *g) {
  static void (*const KINDS[])(Generator *) = {
      independent, independent, independent,    dependent, dependent, dependent, faces,
      mixed_list,  reduction,   layers_outside, temporary, red_black, levels,    without_layers};
  KINDS[pick(g, sizeof KINDS / sizeof *KINDS)](g);
  printf(" //\n");
}
