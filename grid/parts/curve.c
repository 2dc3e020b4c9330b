// The Z-order of a tree's domain, and its cuts. All of it is arithmetic, and needs no cell.
#include "grid/parts/parts.h"

#include <stdlib.h>

#define TEGU_FUNCTION static inline
#include "grid/tree/passes/reach.h"

// On levels this small, computing every cell costs a rank less than an exchange.
enum { MOST_SHARED_CELLS = 512, MOST_SHARED_LEVELS = 5 };

TeguKey *tegu_cuts;
int tegu_shared_level;

static TeguKey *leaf_cuts;  // where each rank's first own leaf starts
static TeguTreePart domain; // without boxes

static int64_t root_count(void) {
  return (int64_t)domain.roots[0] * domain.roots[1] * domain.roots[2];
}

// The number of keys in a cell.
static TeguKey keys_in(int level) {
  return (TeguKey)1 << (level < domain.key_level ? domain.key_level - level : 0) *
                           tegu_program.dimensions;
}

static void describe_domain(void) {
  const int dimensions = tegu_program.dimensions;
  for (int axis = 0; axis < 3; axis++) {
    domain.roots[axis] = axis < dimensions ? tegu_program.roots[axis] : 1;
    domain.period[axis] = axis < dimensions && tegu_program.period[axis];
  }
  const int root_bits = root_count() > 1 ? 64 - __builtin_clzll((uint64_t)root_count() - 1) : 0;
  const int in_key = (63 - root_bits) / dimensions, in_index = 30 - root_bits;
  domain.key_level = in_key < in_index ? in_key : in_index;
  int level = -1;
  while (level < MOST_SHARED_LEVELS &&
         root_count() << (level + 1) * dimensions <= MOST_SHARED_CELLS)
    level++;
  tegu_shared_level = domain.shared_level = level > 0 ? level : 0;
}

void tegu_cut_uniform_tree(int depth) {
  describe_domain();
  tegu_cuts = tegu_reallocate(tegu_cuts, (size_t)tegu_rank_count + 1, sizeof *tegu_cuts);
  leaf_cuts = tegu_reallocate(leaf_cuts, (size_t)tegu_rank_count + 1, sizeof *leaf_cuts);
  const TeguKey leaves = (TeguKey)root_count() * (keys_in(0) / keys_in(depth));
  const TeguKey ranks = (TeguKey)tegu_rank_count;
  for (TeguKey rank = 0; rank <= ranks; rank++)
    tegu_cuts[rank] = (leaves / ranks * rank + leaves % ranks * rank / ranks) * keys_in(depth);
}

TeguKey tegu_key_of(TeguSpot spot) {
  TeguKey root = 0, bits = 0;
  int index[3];
  for (int axis = 0; axis < 3; axis++) {
    index[axis] = index_in_box(&domain, &spot, axis);
    root = root * (TeguKey)domain.roots[axis] + (TeguKey)(index[axis] >> spot.level);
  }
  for (int level = 1; level <= spot.level && level <= domain.key_level; level++)
    for (int axis = 0; axis < tegu_program.dimensions && axis < 3; axis++)
      bits = 2 * bits + (TeguKey)(index[axis] >> (spot.level - level) & 1);
  return root * keys_in(0) + bits * keys_in(spot.level);
}

static int rank_with_key(const TeguKey *cuts, TeguKey key) {
  int first = 0;
  for (int end = tegu_rank_count; end - first > 1;) {
    const int middle = (first + end) / 2;
    *(cuts[middle] <= key ? &first : &end) = middle;
  }
  return first;
}

// Siblings follow each other, and nearly always have one owner.
void tegu_find_owners(const TeguKey *cuts, const TeguSpot *spots, int count, int *owners) {
  TeguSpot last = {.level = -1};
  int owner_of_all = -1;
  for (int n = 0; n < count; n++) {
    const int *at = spots[n].at;
    const TeguSpot parent = {{at[0] >> 1, at[1] >> 1, at[2] >> 1}, spots[n].level - 1};
    if (memcmp(&parent, &last, sizeof last) != 0) {
      last = parent;
      owner_of_all = -1;
      if (parent.level >= 0) {
        const TeguKey key = tegu_key_of(parent);
        const int rank = rank_with_key(cuts, key);
        owner_of_all = key + keys_in(parent.level) <= cuts[rank + 1] ? rank : -1;
      }
    }
    owners[n] = owner_of_all >= 0 ? owner_of_all : rank_with_key(cuts, tegu_key_of(spots[n]));
  }
}

void tegu_note_cut_leaves(const int *cut_leaves) {
  leaf_cuts[tegu_rank_count] = tegu_cuts[tegu_rank_count];
  for (int rank = tegu_rank_count - 1; rank >= 0; rank--) {
    const TeguKey size = cut_leaves[rank] ? keys_in(cut_leaves[rank] - 1) : 1;
    const TeguKey start = (tegu_cuts[rank] + size - 1) / size * size;
    leaf_cuts[rank] = start < tegu_cuts[rank + 1] ? start : leaf_cuts[rank + 1];
  }
}

// ---- Parts --------------------------------------------------------------------------------------

static TeguPartBox box_of_cell(TeguKey key, int level) {
  const int dimensions = tegu_program.dimensions;
  TeguPartBox box = {0};
  TeguKey root = key / keys_in(0);
  for (int axis = dimensions - 1; axis >= 0; root /= (TeguKey)domain.roots[axis--]) {
    int index = (int)(root % (TeguKey)domain.roots[axis]);
    for (int bit = domain.key_level - 1; bit >= 0; bit--)
      index = 2 * index + (int)(key >> (bit * dimensions + dimensions - 1 - axis) & 1);
    box.low[axis] = index;
    box.high[axis] = index + (1 << (domain.key_level - level)) - 1;
  }
  return box;
}

// The fewest whole cells that make up a range.
static TeguTreePart *add_boxes(TeguTreePart *part, TeguKey key, TeguKey end) {
  for (int level; key < end; key += keys_in(level)) {
    for (level = 0; key % keys_in(level) != 0 || keys_in(level) > end - key;)
      level++;
    part->box_count++;
    part = tegu_reallocate(part, tegu_part_bytes(part), 1);
    ((TeguPartBox *)(part + 1))[part->box_count - 1] = box_of_cell(key, level);
  }
  return part;
}

TeguTreePart *tegu_describe_part(const TeguKey *cuts, int rank) {
  TeguTreePart *part = tegu_allocate(1, sizeof *part);
  *part = domain;
  part = add_boxes(part, cuts[rank], cuts[rank + 1]);
  part->own_count = part->box_count;
  if (rank == tegu_rank)
    part = add_boxes(add_boxes(part, 0, cuts[rank]), cuts[rank + 1], cuts[tegu_rank_count]);
  return part;
}

bool tegu_part_keeps(const TeguTreePart *part, TeguSpot spot) {
  return spot.level <= part->shared_level || steps_to_part(part, &spot) <= TEGU_KEPT_DEPTH;
}

// ---- Owners -------------------------------------------------------------------------------------

static TeguKey key_of_point(Point point) {
  return tegu_key_of((TeguSpot){
      {point.i - tegu_first_index(0), point.j - tegu_first_index(1), point.k - tegu_first_index(2)},
      point.level});
}

int tegu_owner_of(Point point) {
  return tegu_rank_count > 1 ? rank_with_key(tegu_cuts, key_of_point(point)) : 0;
}

bool tegu_is_own(Point point) {
  return tegu_owner_of(point) == tegu_rank;
}

bool tegu_leads_to_own(Point point) {
  if (tegu_rank_count == 1)
    return true;
  const TeguKey key = key_of_point(point), first = tegu_cuts[tegu_rank];
  const TeguKey end = tegu_cuts[tegu_rank + 1];
  return first < end && key < end && key + keys_in(point.level) > first;
}

int tegu_owner_at(double x, double y, double z) {
  double scaled[3];
  tegu_position_in_roots((coord){x, y, z}, scaled);
  TeguSpot spot = {.level = domain.key_level};
  for (int axis = 0; axis < tegu_program.dimensions && axis < 3; axis++) {
    if (!(scaled[axis] >= 0 && scaled[axis] < tegu_cells.roots[axis]))
      return -1;
    spot.at[axis] = (int)(scaled[axis] * (1 << spot.level));
  }
  return tegu_rank_count > 1 ? rank_with_key(leaf_cuts, tegu_key_of(spot)) : 0;
}
