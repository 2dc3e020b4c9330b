// The storage of the tree: making it, and moving it when it runs out of room.
#include "grid/ranks.h"
#include "grid/tree/tree.h"

TeguTree tegu_tree;
unsigned tegu_mask_sides;

// Levels are given room in steps of this many blocks, which is a whole group of cells even in 1D.
enum { BLOCK_STEP = TEGU_GROUP / 2, LIST_ENTRIES_PER_CELL = 3 };

static int ring_size(void) {
  return tegu_program.dimensions == 1 ? 3 : tegu_program.dimensions == 2 ? 9 : 27;
}

static size_t bytes_per_block(int table) {
  const size_t cells = (size_t)tegu_block_cells();
  return table == TEGU_TABLE_NEIGHBOURS ? (size_t)ring_size() * sizeof(int)
         : table == TEGU_TABLE_HOMES    ? 4 * sizeof(int)
         : table == TEGU_TABLE_PARENTS  ? sizeof(int)
         : table == TEGU_TABLE_RANKS    ? cells * sizeof(unsigned long long)
                                        : cells * sizeof(int);
}

static TeguArray *new_ints(size_t count) {
  return tegu_array_new(count * sizeof(int), "the tree's lists");
}

static void new_tables(void) {
  for (int table = 0; table < TEGU_TABLE_COUNT; table++) {
    tegu_tree.tables[table] =
        tegu_array_new((size_t)tegu_tree.blocks * bytes_per_block(table), "the tree's tables");
    tegu_tree.tables[table]->holds_ints = true;
  }
}

static void release_lists(void) {
  TeguArray *const arrays[] = {tegu_tree.tally,        tegu_tree.lists,
                               tegu_tree.members,      tegu_tree.entry_places,
                               tegu_tree.chunk_places, tegu_tree.worker_sums};
  for (size_t n = 0; n < sizeof arrays / sizeof(TeguArray *); n++)
    tegu_array_release(arrays[n]);
}

static void show_tables_to_engine(void) {
  static TeguCellTables shown;
  shown = (TeguCellTables){.dimension = tegu_program.dimensions,
                           .level_count = TEGU_TREE_LEVELS,
                           .neighbours = tegu_tree.tables[TEGU_TABLE_NEIGHBOURS],
                           .homes = tegu_tree.tables[TEGU_TABLE_HOMES],
                           .parents = tegu_tree.tables[TEGU_TABLE_PARENTS],
                           .children = tegu_tree.tables[TEGU_TABLE_CHILDREN],
                           .guards = tegu_tree.tables[TEGU_TABLE_WORDS + TEGU_NOTE],
                           .lists = tegu_tree.lists,
                           .starts = tegu_tree.tally,
                           .expected = &tegu_tree.expected[0][0],
                           .layer_stride = tegu_cell_capacity(),
                           .zone_shift = tegu_rank_count > 1 ? TEGU_ZONE_SHIFT : 0};
  tegu_use_cell_tables(&shown);
}

// Empty tables and lists for the ranges in `bases`. The counts start as the host knows them.
static void new_storage(void) {
  release_lists();
  tegu_tree.appended = tegu_tree.blocks = tegu_tree.bases[TEGU_TREE_LEVELS];
  const size_t cells = (size_t)tegu_cell_capacity();
  const size_t chunks = cells / TEGU_GROUP * TEGU_MOST_SETS_AT_ONCE / TEGU_GROUP + 1;
  new_tables();
  tegu_tree.lists = new_ints(LIST_ENTRIES_PER_CELL * cells);
  tegu_tree.members = new_ints(chunks * TEGU_GROUP);
  tegu_tree.entry_places = new_ints(chunks * TEGU_GROUP);
  tegu_tree.chunk_places = new_ints(chunks);
  tegu_tree.worker_sums = new_ints(TEGU_MOST_WORKERS);
  tegu_tree.tally = tegu_array_new(sizeof(TeguTally), "the tree's counts");
  TeguTally *counts = &tegu_tree.counts;
  memcpy(counts->used, counts->live, sizeof counts->used);
  counts->overflows = counts->direct_splits = 0;
  *(TeguTally *)tegu_array_host(tegu_tree.tally, TEGU_WRITE) = *counts;
  tegu_forget_cells();
  show_tables_to_engine();
}

static void check_room(int64_t blocks, int64_t live, int depth) {
  const int64_t cells = blocks * tegu_block_cells();
  const double field_bytes = (double)tegu_layers_held() * (double)tegu_program.real_size;
  double wanted = (double)cells * (LIST_ENTRIES_PER_CELL * sizeof(int) + field_bytes);
  for (int table = 0; table < TEGU_TABLE_COUNT; table++)
    wanted += (double)blocks * (double)bytes_per_block(table);
  const double room = (double)tegu_array_room() + tegu_cell_capacity() * field_bytes;
  const long long stored = live * tegu_block_cells();
  if (wanted > room)
    tegu_fatal("the tree has outgrown the memory of the %s: down to level %d it has %lld cells, "
               "halos included, which want %.0f bytes where there are %.0f. Lower the finest "
               "level, or loosen the tolerances",
               tegu_program.device ? "device" : "host", depth, stored, wanted, room);
  if (cells > TEGU_CELL_BITS)
    tegu_fatal("the tree has outgrown its limit: down to level %d it has %lld cells, halos "
               "included, which want %.0f bytes, and a tree can store 2^%d. Lower the finest level",
               depth, stored, wanted, TEGU_FACE_SHIFT);
}

// Each level gets a quarter more than it needs, or up to a half if it has been growing fast. A
// small level gets more, since it costs little and would otherwise be the reason for most moves.
static void choose_bases(const int added[], int bases[]) {
  const TeguTally *counts = &tegu_tree.counts;
  int64_t next = BLOCK_STEP, live = 0;
  int depth = 0;
  for (int level = 0; level < TEGU_TREE_LEVELS; level++) {
    const int64_t needed = (int64_t)counts->live[level] + (added ? added[level] : 0);
    int64_t spare = 8 * (int64_t)counts->added[level];
    spare = spare < needed / 4 ? needed / 4 : spare > needed / 2 ? needed / 2 : spare;
    spare += tegu_tree.blocks / 256;
    bases[level] = (int)(next < INT32_MAX ? next : INT32_MAX);
    if (level <= depth + 1)
      next += (needed + (level > 0 ? spare + 2 * BLOCK_STEP : 0) + BLOCK_STEP - 1) / BLOCK_STEP *
              BLOCK_STEP;
    depth = needed > 0 ? level : depth;
    live += needed;
  }
  const int deepest = tegu_program.dimensions == 3 ? 21 : TEGU_TREE_LEVELS - 2;
  if (depth > deepest)
    tegu_fatal("the tree is refined to level %d, but in %dD its levels end at %d", depth,
               tegu_program.dimensions, deepest);
  check_room(next, live, depth);
  bases[TEGU_TREE_LEVELS] = (int)next;
}

void tegu_classify_cells(void) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  tegu_sort_cells(TEGU_PASS_classify, &tree, TEGU_SET_LEAVES, TEGU_SET_SPLITS, tegu_level_start(0),
                  tegu_level_start(TEGU_TREE_LEVELS));
  tegu_forget_order();
}

void tegu_read_counts(void) {
  enum { LEAVES_PER_CHANGE = 32 };
  const TeguTally *counts = &tegu_tree.counts;
  tegu_array_read(tegu_tree.tally, 0, sizeof *counts, &tegu_tree.counts);
  int(*expected)[TEGU_TREE_LEVELS + 1] = tegu_tree.expected;
  for (int level = 0; level < TEGU_TREE_LEVELS; level++) {
    for (int set = 0; set < TEGU_SET_SPLITS; set++)
      expected[set][level] = counts->starts[set][level + 1] - counts->starts[set][level];
    const int leaves = expected[TEGU_SET_LEAVES][level],
              parents = expected[TEGU_SET_PARENTS][level];
    expected[TEGU_SET_SPLITS][level] = leaves / LEAVES_PER_CHANGE + (leaves || tegu_mask_sides);
    expected[TEGU_SET_MERGES][level] = parents / LEAVES_PER_CHANGE + (parents > 0);
    expected[TEGU_SET_CHOSEN][level] = 1;
    if (counts->live[level] > 0)
      tegu_grid.depth = tegu_grid.maxdepth = level;
  }
  tegu_grid.n = tegu_grid.tn = tegu_set_size(TEGU_SET_LEAVES);
  tegu_tree.shallowest = 0;
  while (tegu_tree.shallowest < tegu_grid.depth &&
         expected[TEGU_SET_LEAVES][tegu_tree.shallowest] == 0)
    tegu_tree.shallowest++;
}

int tegu_set_size(int set) {
  return tegu_tree.counts.starts[set][TEGU_TREE_LEVELS] - tegu_tree.counts.starts[set][0];
}

int tegu_shallowest_leaf(void) {
  tegu_settle_tree();
  return tegu_tree.shallowest;
}

// ---- Moving -------------------------------------------------------------------------------------

// Level 0 keeps its place. Each other level follows the order of the parents.
static void place_blocks(TeguPassArguments *tree) {
  tegu_pass_over(TEGU_PASS_place_roots, tree, tegu_tree.bases[0],
                 tegu_tree.bases[0] + tegu_tree.counts.live[0]);
  for (tree->level = 1; tree->level < TEGU_TREE_LEVELS && tegu_tree.counts.live[tree->level] > 0;
       tree->level++) {
    tegu_sort_cells(TEGU_PASS_pick_with_children, tree, TEGU_SET_CHOSEN, 1,
                    tegu_level_start(tree->level - 1), tegu_level_start(tree->level));
    tegu_pass_over(TEGU_PASS_place_children, tree, tree->first_place,
                   tree->first_place + tegu_tree.counts.live[tree->level]);
  }
}

void tegu_move_tree(const int added[]) {
  TeguArray *old[TEGU_TABLE_COUNT], *targets = new_ints((size_t)tegu_tree.blocks);
  const int old_capacity = tegu_cell_capacity();
  memcpy(old, tegu_tree.tables, sizeof old);
  choose_bases(added, tegu_tree.bases);
  new_storage();
  TeguArray *sources = new_ints((size_t)tegu_tree.blocks);
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  tree.old = tegu_table_addresses(old, TEGU_READ, false);
  tree.sources = tegu_array_device(sources, TEGU_WRITE);
  tree.targets = tegu_array_device(targets, TEGU_WRITE);
  place_blocks(&tree);
  tegu_pass_over(TEGU_PASS_move_tables, &tree, 0, tegu_cell_capacity());
  for (int table = 0; table < TEGU_TABLE_COUNT; table++)
    tegu_array_release(old[table]);
  tegu_move_values(&tree, old_capacity);
  tegu_array_release(sources);
  tegu_array_release(targets);
}

void tegu_extend_tree(void) {
  if (tegu_tree.appended < tegu_tree.blocks)
    return;
  TeguArray *old[TEGU_TABLE_COUNT];
  const int old_capacity = tegu_cell_capacity(), blocks = tegu_tree.blocks * 3 / 2;
  check_room(blocks, tegu_tree.appended, tegu_grid.depth);
  memcpy(old, tegu_tree.tables, sizeof old);
  tegu_tree.blocks = blocks;
  new_tables();
  for (int table = 0; table < TEGU_TABLE_COUNT; table++) {
    memcpy(tegu_array_host(tegu_tree.tables[table], TEGU_WRITE),
           tegu_array_host(old[table], TEGU_READ), old[table]->bytes);
    tegu_array_release(old[table]);
  }
  tegu_move_values(NULL, old_capacity);
  tegu_host_tree(TEGU_WRITE);
}

// ---- A new tree ---------------------------------------------------------------------------------

static int root_blocks(int axis) {
  return axis < tegu_program.dimensions ? (tegu_cells.roots[axis] + 5) / 2 : 1;
}

// A ghost in a corner belongs to the side of its first axis.
static int first_state(const int index[3]) {
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    if (!tegu_program.period[axis] && (index[axis] < 0 || index[axis] >= tegu_cells.roots[axis]))
      return (TEGU_BEYOND_SIDE + 2 * axis + (index[axis] < 0)) << TEGU_PLACE_SHIFT;
  return TEGU_INSIDE << TEGU_PLACE_SHIFT | TEGU_IS_ACTIVE | TEGU_IS_LEAF;
}

static void make_root_block(const TeguPassArguments *tree, int number) {
  const int block = tegu_tree.bases[0] + number, dimensions = tegu_program.dimensions;
  int *home = &tree->now.homes[4 * block];
  for (int axis = dimensions - 1; axis >= 0; number /= root_blocks(axis--))
    home[axis] = number % root_blocks(axis) - 1;
  for (int n = 0; n < ring_size(); n++) {
    int corner[3] = {0};
    bool exists = true;
    for (int axis = dimensions - 1, rest = n; axis >= 0; axis--, rest /= 3) {
      corner[axis] = 2 * (home[axis] + rest % 3 - 1);
      exists &= corner[axis] >= -2 && corner[axis] < 2 * root_blocks(axis) - 2;
    }
    tree->now.neighbours[ring_size() * block + n] =
        exists ? tegu_native->root_cell(tree, corner) : 0;
  }
  for (int child = 0; child < tegu_block_cells(); child++) {
    int index[3] = {0};
    for (int axis = 0; axis < dimensions; axis++)
      index[axis] = 2 * home[axis] + (child >> (dimensions - 1 - axis) & 1);
    tree->now.states[block * tegu_block_cells() + child] = first_state(index);
  }
}

static void make_roots(void) {
  for (int axis = 0; axis < 3; axis++)
    tegu_cells.roots[axis] = axis < tegu_program.dimensions ? tegu_program.roots[axis] : 1;
  tegu_tree.counts.live[0] = root_blocks(0) * root_blocks(1) * root_blocks(2);
  choose_bases(NULL, tegu_tree.bases);
  new_storage();
  const TeguPassArguments *tree = tegu_host_tree(TEGU_WRITE);
  for (int number = 0; number < tegu_tree.counts.live[0]; number++)
    make_root_block(tree, number);
  tegu_classify_cells();
  tegu_read_counts();
}

static void split_all_leaves(void) {
  TeguPassArguments tree = tegu_pass_arguments(TEGU_WRITE);
  tegu_pass_over(TEGU_PASS_mark_all, &tree, tegu_level_start(0),
                 tegu_level_start(TEGU_TREE_LEVELS));
  tegu_split_marked();
}

int tegu_depth_for(int n) {
  if (n < 1)
    tegu_fatal("the grid needs at least one cell along a side, but init_grid() or N gives %d", n);
  int depth = 0;
  while (((int64_t)tegu_program.roots[0] << depth) < n)
    depth++;
  return depth;
}

bool tegu_tree_make(int n) {
  const int depth = tegu_depth_for(n), bits = depth * tegu_program.dimensions;
  tegu_free_grid();
  const int64_t leaves = (1LL << (bits < 50 ? bits : 50)) / tegu_rank_count;
  check_room(leaves / tegu_block_cells(), leaves / tegu_block_cells(), depth);
  make_roots();
  for (int level = 0; level < depth; level++)
    split_all_leaves();
  *tegu_program.n = tegu_program.roots[0] << depth;
  return true;
}

void tegu_tree_release(void) {
  tegu_release_values();
  release_lists();
  for (int table = 0; table < TEGU_TABLE_COUNT; table++)
    tegu_array_release(tegu_tree.tables[table]);
  tegu_tree = (TeguTree){0};
  tegu_mask_sides = 0;
  tegu_forget_cells();
  tegu_forget_order();
}
