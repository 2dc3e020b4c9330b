// Prints the Basilisk C program of a seed: `generate [--layers] SEED`, or of a group of seeds:
// `generate --host GROUP`. Its first line says how to run it.
#include "tests/random/generator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long cell_count(const Generator *g) {
  long cells = 1;
  for (int axis = 0; axis < 3 && axis < g->dimension; axis++)
    cells *= g->roots[axis] << g->depth;
  return cells;
}

// Some grids fit a command list, and a few get the tiles of large levels. The others span several
// tiles, and seldom whole ones.
static void choose_size(Generator *g) {
  static const long LARGEST[] = {6000, 50000, 70000};
  long least = 1025, most = LARGEST[g->dimension - 1];
  if (one_in(g, 4))
    least = 4, most = 1024;
  else if (g->all_layered)
    most = 6000;
  else if (g->dimension > 1 && one_in(g, 12))
    least = 270000, most = 500000;
  do {
    int side = 2 + pick(g, g->dimension == 1 ? 6000 : 950);
    for (int axis = 0; axis < 3 && axis < g->dimension; axis++)
      g->roots[axis] = g->multigrid ? 1 + pick(g, 5) : side;
    g->depth = g->multigrid ? 1 + pick(g, 11) : 0;
  } while (cell_count(g) < least || cell_count(g) > most);
}

static Generator choose_setting(uint64_t seed, bool all_layered) {
  static const int DIMENSIONS[] = {2, 3, 2, 1, 2};
  Generator g = {.random = seed,
                 .all_layered = all_layered,
                 .dimension = all_layered ? 1 + (seed % 5 != 3) : DIMENSIONS[seed % 5],
                 .roots = {1, 1, 1},
                 .fields = {{"a", CELL, false},
                            {"b", CELL, false},
                            {"c", CELL, false},
                            {"q", VECTOR, false},
                            {"u", FACE, false},
                            {"w", FACE, false},
                            {"p", VERTEX, false}},
                 .field_count = GLOBAL_FIELDS};
  g.multigrid = g.dimension == 3 || all_layered || !one_in(&g, 4);
  choose_size(&g);
  int periodic_eighths = one_in(&g, 2) ? 0 : 2 + pick(&g, 7);
  g.filled_rows = g.multigrid && one_in(&g, 2) ? 2 : 1;
  for (int axis = 0; axis < g.dimension; axis++)
    g.periodic[axis] = pick(&g, 8) < periodic_eighths;
  // Each level of restriction takes `dimension` more bits. And Delta may round differently in
  // single precision, unless the cells along x are a power of two.
  bool exact_cells = (g.roots[0] & (g.roots[0] - 1)) == 0;
  g.single = one_in(&g, 2) && (g.dimension + 1) * g.depth <= 18 && exact_cells;
  g.in_place = one_in(&g, 6);
  g.layers = g.multigrid && g.dimension < 3 && one_in(&g, 4) ? 1 + pick(&g, 3) : 0;
  if (all_layered)
    g.layers = 2 + pick(&g, 5);
  return g;
}

static void print_declarations(Generator *g) {
  static const char *const SUFFIXES[] = {"1D", "", "3D"};
  printf("// %s%s %s %s %ld\n", g->multigrid ? "multigrid" : "cartesian",
         SUFFIXES[g->dimension - 1], g->single ? "single" : "double",
         g->in_place ? "in-place" : "any-order", cell_count(g));
  if (g->filled_rows == 2)
    printf("#define BGHOSTS 2\n");
  if (g->layers)
    printf("#define LAYERS 1\nscalar h;\n");
  if (g->all_layered)
    printf("scalar g, e;\nvector v;\nface vector f;\n");
  printf("scalar a[], b[], c[];\nvector q[];\nface vector u[], w[];\nvertex scalar p[];\n"
         "int k = 1;\n#include \"digest.h\"\n\n");
  for (int count = pick(g, 7); count > 0; count--) {
    int side = pick(g, 2 * g->dimension);
    int field = one_in(g, 2) ? pick(g, GLOBAL_CELLS) : pick(g, GLOBAL_FIELDS);
    if (!g->periodic[side / 2]) {
      print_condition(g, &g->fields[field], side);
      printf(" //\n");
    }
  }
}

static void print_main(Generator *g) {
  int cells = g->roots[0] << g->depth;
  printf("\nint main()\n{\n");
  if (g->multigrid) {
    printf("  dimensions (%d", g->roots[0]);
    for (int axis = 1; axis < 3 && axis < g->dimension; axis++)
      printf(", %d", g->roots[axis]);
    printf(");\n");
  }
  for (int side = 0; side < 2 * g->dimension; side += 2)
    if (g->periodic[side / 2])
      printf("  periodic (%s); //\n", SIDES[side]);
  // Cells of size 1 keep coordinates and Neumann conditions exact.
  printf("  size (%d);\n  init_grid (%d);\n  scramble();\n", cells, cells);
  if (g->layers)
    printf("  nl = %d;\n  h = new scalar[nl];\n  reset ({h}, 1);\n", g->layers);
  if (g->all_layered)
    print_layered_fields(g);
  // Many steps overflow the queue, unless something waits.
  printf("  for (int step = 0; step < %d; step++, k++)\n    advance (step);\n  digest();\n}\n",
         cell_count(g) < 5000 && !g->all_layered && one_in(g, 4) ? 100 : 4);
}

int main(int argc, char **argv) {
  char *end = NULL;
  bool is_host = argc == 3 && !strcmp(argv[1], "--host");
  bool all_layered = argc == 3 && !strcmp(argv[1], "--layers");
  uint64_t seed = argc == 2 + is_host + all_layered ? strtoull(argv[argc - 1], &end, 10) : 0;
  if (!end || end == argv[argc - 1] || *end || (is_host && (seed < 1 || seed > 1000000))) {
    fprintf(stderr, "usage: generate [--layers] SEED | --host GROUP\n");
    return 2;
  }
  if (is_host) {
    print_host_program((int)seed);
    return 0;
  }
  Generator g = choose_setting(seed, all_layered);
  print_declarations(&g);
  // Leaving out half of the kinds makes long runs of the others likely.
  unsigned enabled_kinds = (unsigned)pick(&g, 1 << 30);
  printf("\nvoid advance (int step)\n{\n");
  for (int count = 4 + 6 * all_layered + pick(&g, 6); count > 0; count--)
    if (all_layered)
      print_layered_statement(&g);
    else
      print_statement(&g, enabled_kinds);
  printf("}\n");
  print_main(&g);
  return 0;
}
