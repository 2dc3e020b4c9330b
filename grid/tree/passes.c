// Runs the passes over the tree: as kernels on a device grid, and directly on a CPU grid.
#include "base/text.h"
#include "grid/ranks.h"
#include "grid/tree/tree.h"

__asm__(".pushsection .rodata\n"
        ".globl tegu_passes_text\n.hidden tegu_passes_text\n"
        "tegu_passes_text:\n"
        ".incbin \"grid/tree_sets.h\"\n"
        ".incbin \"grid/tree/passes/tables.h\"\n"
        ".incbin \"grid/tree/passes/cells.h\"\n"
        ".incbin \"grid/tree/passes/sorting.h\"\n"
        ".incbin \"grid/tree/passes/notes.h\"\n"
        ".incbin \"grid/tree/passes/changes.h\"\n"
        ".incbin \"grid/tree/passes/moves.h\"\n"
        ".incbin \"grid/tree/passes/items.h\"\n"
        ".incbin \"grid/tree/passes/plane.h\"\n"
        ".byte 0\n"
        "tegu_part_passes_text:\n"
        ".incbin \"grid/tree/passes/part_tables.h\"\n"
        ".incbin \"grid/tree/passes/reach.h\"\n"
        ".incbin \"grid/tree/passes/parts.h\"\n"
        ".byte 0\n"
        ".popsection");
extern const char tegu_passes_text[] __attribute__((visibility("hidden")));
extern const char tegu_part_passes_text[] __attribute__((visibility("hidden")));

enum { EPOCH_STEP = 0x632be5ab };

const TeguNativePasses *tegu_native;
TeguCells tegu_cells = {.epoch = EPOCH_STEP};

void tegu_forget_cells(void) {
  tegu_tree.is_on_host = false;
  tegu_cells.epoch += EPOCH_STEP;
}

TeguTables tegu_table_addresses(TeguArray *const tables[], TeguIntent intent, bool on_host) {
  void *at[TEGU_TABLE_COUNT] = {0};
  // A device's ranks and marks mean nothing to the host, except in a loop that names the marks.
  const int count = on_host ? TEGU_TABLE_WORDS + TEGU_MARK : TEGU_TABLE_COUNT;
  for (int n = 0; n < count; n++)
    at[n] = on_host ? tegu_array_host(tables[n], intent) : tegu_array_device(tables[n], intent);
  return (TeguTables){.neighbours = at[TEGU_TABLE_NEIGHBOURS],
                      .homes = at[TEGU_TABLE_HOMES],
                      .parents = at[TEGU_TABLE_PARENTS],
                      .children = at[TEGU_TABLE_CHILDREN],
                      .states = at[TEGU_TABLE_WORDS + TEGU_STATE],
                      .notes = at[TEGU_TABLE_WORDS + TEGU_NOTE],
                      .marks = at[TEGU_TABLE_WORDS + TEGU_MARK],
                      .ranks = at[TEGU_TABLE_RANKS]};
}

// Padding is zero, because graphs compare arguments byte by byte.
static void describe_shape(TeguPassArguments *tree) {
  memset(tree, 0, sizeof *tree);
  memcpy(tree->bases, tegu_tree.bases, sizeof tree->bases);
  memcpy(tree->roots, tegu_cells.roots, sizeof tree->roots);
  memcpy(tree->period, tegu_program.period, sizeof tree->period);
  tree->ghost_rows = tegu_program.filled_ghosts;
  tree->keeps_marks = tegu_tree.keeps_marks;
  tree->keeps_zones = tegu_rank_count > 1;
}

TeguPassArguments tegu_pass_arguments(TeguIntent intent) {
  TeguPassArguments tree;
  describe_shape(&tree);
  tree.now = tegu_table_addresses(tegu_tree.tables, intent, false);
  tree.tally = tegu_array_device(tegu_tree.tally, TEGU_WRITE);
  tree.lists = tegu_array_device(tegu_tree.lists, TEGU_WRITE);
  tree.members = tegu_array_device(tegu_tree.members, TEGU_WRITE);
  tree.entry_places = tegu_array_device(tegu_tree.entry_places, TEGU_WRITE);
  tree.chunk_places = tegu_array_device(tegu_tree.chunk_places, TEGU_WRITE);
  tree.worker_sums = tegu_array_device(tegu_tree.worker_sums, TEGU_WRITE);
  if (intent == TEGU_WRITE)
    tegu_forget_cells();
  return tree;
}

const TeguPassArguments *tegu_host_tree(TeguIntent intent) {
  static TeguPassArguments tree;
  if (tegu_tree.is_on_host && intent == TEGU_READ)
    return &tree;
  describe_shape(&tree);
  tree.now = tegu_table_addresses(tegu_tree.tables, intent, tegu_program.device);
  tree.tally = &tegu_tree.counts;
  tegu_cells.neighbours = tree.now.neighbours;
  tegu_cells.homes = tree.now.homes;
  tegu_cells.parents = tree.now.parents;
  tegu_cells.children = tree.now.children;
  for (int word = 0; word < TEGU_WORD_COUNT; word++)
    tegu_cells.words[word] = tegu_tree.tables[TEGU_TABLE_WORDS + word]->readable;
  tegu_tree.is_on_host = true;
  return &tree;
}

static TeguPass *kernel_of(TeguPassNumber number) {
#define TEGU_PASS_NAME(name) #name,
  static const char *const names[] = {TEGU_ALL_PASSES(TEGU_PASS_NAME)};
  static TeguPass passes[TEGU_PASS_COUNT];
  if (!passes[number].text) {
    TeguText text = {0};
    tegu_text_add(&text,
                  "%s%stypedef TeguPassArguments tg_arguments;\n"
                  "TG_KERNEL {\nTG_ENTER;\nTEGU_RUN_PASS(&tg_args, %s)\n}\n",
                  tegu_passes_text, number >= TEGU_PASS_rezone ? tegu_part_passes_text : "",
                  names[number]);
    passes[number] = (TeguPass){names[number], tegu_program.dimensions, text.chars, NULL};
  }
  return &passes[number];
}

// The interpreter cannot stand in for a pass, and some are first needed many steps from now.
static void foresee_passes(void) {
  static int next;
  while (next < TEGU_PASS_rezone && tegu_foresee_pass(kernel_of((TeguPassNumber)next)))
    next++;
}

static void run(TeguPassNumber pass, TeguPassArguments *tree, int expected) {
  if (!tegu_program.device) {
    tegu_native->passes[pass](tree);
    return;
  }
  tree->blocks = pass == TEGU_PASS_sum_all ? 1 : tegu_blocks_for(expected);
  tegu_enqueue_pass(kernel_of(pass), tree->blocks, tree, sizeof *tree);
  foresee_passes();
}

void tegu_pass_over(TeguPassNumber pass, TeguPassArguments *tree, int first, int end) {
  tree->first = first, tree->end = end, tree->item_sets = 0;
  if (end > first)
    run(pass, tree, end - first);
}

void tegu_pass_over_sets(TeguPassNumber pass, TeguPassArguments *tree, int first_set, int count,
                         int expected) {
  tree->first = first_set, tree->end = 0, tree->item_sets = count;
  run(pass, tree, expected);
}

void tegu_sort_cells(TeguPassNumber pass, TeguPassArguments *tree, int first_set, int count,
                     int first_cell, int end_cell) {
  tree->first_set = first_set, tree->set_count = count;
  tree->first_cell = first_cell, tree->groups = (end_cell - first_cell) / TEGU_GROUP;
  tree->first_place = first_set == TEGU_SET_CHOSEN ? tegu_chosen_place() : 0;
  tree->sorts = true;
  tegu_pass_over(pass, tree, first_cell, end_cell);
  tree->sorts = false;
  const int entries = count * tree->groups;
  tegu_pass_over(TEGU_PASS_sum_chunks, tree, 0, entries / TEGU_GROUP + 1);
  tegu_pass_over(TEGU_PASS_sum_all, tree, 0, tegu_program.device ? tegu_pass_workers() : 1);
  tegu_pass_over(TEGU_PASS_list_members, tree, 0, entries);
}
