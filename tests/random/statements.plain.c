// Random statements. A line that ends with `//` can be deleted and leave a valid program.
#include "tests/random/generator.h"

#include <stdio.h>

static const Place CELLS = {.written = {NO_FIELD, NO_FIELD}};

static void end_optional(void) {
  printf(" //\n");
}

static const char *global_cell(Generator *g, int index) {
  return g->fields[index % GLOBAL_CELLS].name;
}

static Place writing(int field, unsigned staggered) {
  return (Place){.staggered = staggered, .written = {field, NO_FIELD}};
}

static unsigned all_axes(const Generator *g) {
  return (1U << g->dimension) - 1;
}

static int pick_wall(Generator *g) {
  int side = pick(g, 2 * g->dimension);
  return g->periodic[side / 2] ? -1 : side;
}

static void print_guard(Generator *g, Place place) {
  printf("if (");
  if (one_in(g, 2)) {
    int axis = pick(g, g->dimension);
    printf("%c < %d) ", AXES[axis], pick(g, (g->roots[axis] << g->depth) + 1));
    return;
  }
  print_expression(g, place);
  printf(" %% 3) ");
}

static void print_assignment(Generator *g, Place place, int field, const char *suffix,
                             bool partial) {
  if (partial)
    print_guard(g, place);
  printf("%s%s[] = ", g->fields[field].name, suffix);
  // A field that remembers its old value keeps any error until the end.
  bool remembers = field < g->field_count && !one_in(g, 3);
  if (remembers)
    printf("(int) %s%s[] %% 127 + ", g->fields[field].name, suffix);
  print_expression(g, place);
  printf(";");
  g->last_written = field;
}

// A loop of the field's own kind.
static void print_write(Generator *g, int field, bool partial) {
  static const char *const LOOPS[] = {[CELL] = "foreach()",
                                      [VECTOR] = "foreach() foreach_dimension()",
                                      [FACE] = "foreach_face()",
                                      [VERTEX] = "foreach_vertex()"};
  Kind kind = g->fields[field].kind;
  unsigned staggered = kind == VERTEX ? all_axes(g) : kind == FACE;
  printf("  %s ", LOOPS[kind]);
  print_assignment(g, writing(field, staggered), field, kind == VECTOR || kind == FACE ? ".x" : "",
                   partial);
}

static void any_write(Generator *g) {
  int field = pick(g, g->field_count);
  print_write(g, field, one_in(g, 3));
  end_optional();
}

static void cell_write(Generator *g) {
  print_write(g, pick_field(g, CELL), false);
  end_optional();
}

// A chain of stencils, which needs more rim than one kernel can have.
static void repetition(Generator *g) {
  printf("  for (int turn = 0; turn < %d; turn++) {\n", 2 + pick(g, 6));
  cell_write(g);
  cell_write(g);
  if (one_in(g, 2))
    any_write(g);
  printf("  }\n");
}

static void two_writes(Generator *g) {
  Place place = writing(pick_field(g, CELL), 0);
  place.written[1] = pick_field(g, CELL);
  printf("  foreach() { ");
  print_assignment(g, place, place.written[0], "", one_in(g, 3));
  if (one_in(g, 3)) {
    print_guard(g, place);
    printf("continue; ");
  }
  print_assignment(g, place, place.written[1], "", one_in(g, 3));
  printf(" }");
  end_optional();
}

static void one_direction(Generator *g) {
  int axis = pick(g, g->dimension), field = pick_field(g, FACE);
  char suffix[] = {'.', AXES[axis], 0};
  printf("  foreach_face (%c) ", AXES[axis]);
  print_assignment(g, writing(field, 1U << axis), field, suffix, one_in(g, 3));
  end_optional();
}

static void temporaries(Generator *g) {
  static const char *const TYPES[] = {"scalar", "vector", "face vector", "vertex scalar"};
  int outer = g->field_count;
  printf("  {\n");
  for (int count = 1 + pick(g, 3); count > 0; count--) {
    // It joins the fields once written, so that its first loop cannot read it.
    int index = g->field_count;
    Field *field = &g->fields[index];
    *field = (Field){.kind = one_in(g, 2) ? CELL : (Kind)pick(g, 4), .local = true};
    snprintf(field->name, sizeof field->name, "s%d", g->names_used++);
    printf("  %s %s[];\n", TYPES[field->kind], field->name);
    int side = pick_wall(g);
    if (side >= 0 && one_in(g, 3)) {
      printf("  ");
      print_condition(g, field, side);
      end_optional();
    }
    print_write(g, index, false);
    printf("\n");
    g->field_count++;
  }
  if (one_in(g, 2))
    any_write(g);
  print_write(g, pick(g, GLOBAL_FIELDS), one_in(g, 4));
  end_optional();
  g->field_count = outer;
  printf("  }\n");
}

// Which handles are equal changes from step to step.
static void aliases(Generator *g) {
  int to = pick(g, GLOBAL_CELLS), same = pick(g, GLOBAL_CELLS);
  int reach = one_in(g, 2) ? 1 : -1;
  printf("  { scalar to = %s, from = %s, same = step %% 2 ? %s : to; foreach() { to[] = ((int) "
         "from[%d] + 2*(int) same[]) %% 251; to[] = ((int) to[] + 3*(int) same[]) %% 251; } }",
         global_cell(g, to), global_cell(g, to + 1), global_cell(g, same), reach);
  end_optional();
}

static void swapped_handles(Generator *g) {
  int first = pick(g, GLOBAL_CELLS);
  printf("  swap (scalar, %s, %s);", global_cell(g, first), global_cell(g, first + 1));
  end_optional();
}

static void lists(Generator *g) {
  int first = pick(g, GLOBAL_CELLS);
  printf("  { scalar * list = {%s, %s}; foreach() for (scalar s in list) "
         "s[] = (2*(int) s[] + (int) %s[-1]) %% 251; }",
         global_cell(g, first), global_cell(g, first + 1), global_cell(g, first + 2));
  end_optional();
}

static void wide_reads(Generator *g) {
  int to = pick(g, GLOBAL_CELLS);
  const char *from = global_cell(g, to + 1);
  if (one_in(g, 2))
    printf("  foreach() { int sum = 0; foreach_neighbor (1) sum = (3*sum + (int) %s[]) %% 251; "
           "%s[] = sum; }",
           from, global_cell(g, to));
  else
    printf("  foreach() { int o = (int) %s[] %% 2; %s[] = ((int) %s[%s] + k) %% 251; }", from,
           global_cell(g, to), from, g->dimension > 1 && one_in(g, 2) ? "-o,o" : "o");
  end_optional();
}

static void reduction(Generator *g) {
  static const char *const LOOPS[] = {"foreach", "foreach_face", "foreach_vertex"};
  int loop = pick(g, 3), name = g->names_used++;
  Place place = CELLS;
  place.staggered = loop == 2 ? all_axes(g) : (unsigned)loop;
  printf("  double sum%d = 1, low%d = 1000; int high%d = -1000;\n", name, name, name);
  printf("  %s (reduction(+:sum%d) reduction(min:low%d) reduction(max:high%d)) { int v = ",
         LOOPS[loop], name, name, name);
  print_expression(g, place);
  printf("; sum%d += v; if (v < low%d) low%d = v; if (v > high%d) high%d = v; }", name, name, name,
         name, name);
  end_optional();
  // The wait sinks past these.
  for (int between = pick(g, 3); between > 0; between--)
    any_write(g);
  printf("  fprintf (stderr, \"%%.17g %%g %%d\\n\", sum%d, low%d, high%d), k = (long) sum%d %% 7;",
         name, name, name, name);
  end_optional();
}

static void histogram(Generator *g) {
  int field = pick_field(g, CELL);
  printf("  { double h[3] = {0}; foreach (reduction(+:h[:3])) { ");
  print_assignment(g, writing(field, 0), field, "", one_in(g, 2));
  printf(" h[((int) %s[] %% 3 + 3) %% 3] += 1; } fprintf (stderr, \"%%g %%g %%g\\n\", h[0], h[1], "
         "h[2]); }",
         g->fields[field].name);
  end_optional();
}

static void host_access(Generator *g) {
  int field = pick(g, GLOBAL_CELLS);
  if (one_in(g, 2)) {
    printf("  { double v = 0; foreach_point (0.5, %g, 0.5, reduction(+:v)) v += %s[]; "
           "fprintf (stderr, \"%%.17g\\n\", v); }",
           (g->roots[1] << g->depth) - 0.5, global_cell(g, field));
  } else {
    printf("  foreach (cpu) ");
    print_assignment(g, (Place){.written = {field, NO_FIELD}, .on_host = true}, field, "", true);
  }
  end_optional();
}

static void sides(Generator *g) {
  int field = pick(g, GLOBAL_FIELDS), side = pick_wall(g), form = pick(g, 4);
  const char *cell = global_cell(g, field);
  printf("  ");
  if (form == 0 && side >= 0)
    print_condition(g, &g->fields[field], side);
  else if (form == 1 && side >= 0)
    printf("foreach_boundary (%s) %s[] = ((int) %s[] + 5) %% 251;", SIDES[side], cell, cell);
  else if (form == 2)
    printf("reset ({%s}, %d);", cell, pick(g, 9));
  else
    printf("boundary ((scalar *){%s});", g->fields[field].name);
  end_optional();
}

static void print_red_black(Generator *g, const char *loop, const char *name, const char *source) {
  static const char *const INDICES[] = {"", " + point.j", " + point.j + point.k"};
  printf("  for (int colour = 0; colour < 2; colour++) { %s if ((point.i%s) %% 2 == colour) { "
         "int sum = %s[]; foreach_dimension() sum += (int) %s[-1] + 2*(int) %s[1]; "
         "%s[] = sum %% 251; }",
         loop, INDICES[g->dimension - 1], source, name, name, name);
}

static void red_black(Generator *g) {
  int field = pick(g, GLOBAL_CELLS);
  print_red_black(g, "foreach()", global_cell(g, field), global_cell(g, field + 1));
  printf(" }");
  end_optional();
}

static void level_loop(Generator *g) {
  int level = pick(g, g->depth + 1), field = pick(g, GLOBAL_CELLS);
  const char *name = global_cell(g, field), *other = global_cell(g, pick(g, GLOBAL_CELLS));
  printf("  foreach_level (%d) %s[] = ", level, name);
  if (level > 0 && one_in(g, 2))
    printf("(int) coarse (%s, child.x) %% 11 + ", other);
  else if (level < g->depth && one_in(g, 2))
    printf("(int) fine (%s, %d) %% 11 + ", other, pick(g, 2));
  print_expression(g, (Place){.written = {field, NO_FIELD}, .on_level = true});
  printf(";");
  end_optional();
  if (one_in(g, 2)) {
    printf("  boundary_level ({%s}, %d);", name, level);
    end_optional();
  }
}

static void v_cycle(Generator *g) {
  int field = pick(g, GLOBAL_CELLS), coarsest = pick(g, g->depth + 1);
  const char *residual = global_cell(g, field), *solution = global_cell(g, field + 1);
  printf("  {\n  scalar da[];\n  restriction ({%s});", residual);
  end_optional();
  printf("  for (int l = %d; l <= depth(); l++) {\n", coarsest);
  printf("  if (l == %d) foreach_level (l) da[] = 0;\n", coarsest);
  printf("  else foreach_level (l) da[] = (int) %s;\n",
         one_in(g, 2) ? "bilinear (point, da)" : "coarse (da, 0)");
  printf("  boundary_level ({da}, l);\n");
  for (int sweeps = 1 + pick(g, 2); sweeps > 0; sweeps--) {
    print_red_black(g, "foreach_level (l)", "da", residual);
    printf(" boundary_level ({da}, l); }");
    end_optional();
  }
  printf("  }\n  foreach() %s[] = ((int) %s[] + (int) da[]) %% 251;\n  }\n", solution, solution);
}

static void layers(Generator *g) {
  int field = pick(g, GLOBAL_CELLS);
  const char *name = global_cell(g, field);
  if (one_in(g, 2)) {
    printf("  foreach() foreach_layer() h[] = ((point.l > 0 ? (int) h[0,0,-1] : (int) h[]) + ");
    print_expression(g, CELLS);
    printf(") %% 251;");
  } else {
    printf("  %s %s[] = (2*(int) %s[] + (int) h[-1] + (int) h[]) %% 251;",
           one_in(g, 2) ? "foreach_layer() foreach()" : "foreach() foreach_layer()", name, name);
  }
  end_optional();
}

void print_statement(Generator *g, unsigned enabled_kinds) {
  static void (*const KINDS[])(Generator *) = {
      any_write,   repetition,  cell_write, two_writes,      one_direction, temporaries,
      temporaries, aliases,     lists,      swapped_handles, wide_reads,    reduction,
      histogram,   host_access, sides,      red_black,       level_loop,    v_cycle};
  enum { COUNT = sizeof KINDS / sizeof *KINDS, NEED_LEVELS = 2 };
  if (g->layers && one_in(g, 2))
    layers(g);
  for (;;) {
    int kind = pick(g, g->multigrid ? COUNT : COUNT - NEED_LEVELS);
    if (kind < 2 || enabled_kinds >> kind & 1) {
      KINDS[kind](g);
      return;
    }
  }
}
