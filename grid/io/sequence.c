// A rank's cells in the box make one strand. Its ghosts make a few for each level, since they are
// not met in the order of the cells that they lie beside.
#include "grid/io/sequence.h"

#include "grid/io/leaves.h"
#include "grid/ranks.h"
#include "grid/trees.h"

#include <stdlib.h>

enum { HASH_FACTOR = 31 };

// A strand, as ranks tell each other of it.
typedef struct {
  TeguCell first;
  int rank;
  uint32_t shape, factor; // the hash of its levels, and HASH_FACTOR to the power of their count
  int64_t count;
} Summary;

static int depth_first(const void *first, const void *second) {
  const TeguCell *a = &((const Summary *)first)->first, *b = &((const Summary *)second)->first;
  for (int level = 0; level <= a->level && level <= b->level; level++)
    for (int axis = 0; axis < 3; axis++) {
      const int ahead = (a->at[axis] >> (a->level - level)) - (b->at[axis] >> (b->level - level));
      if (ahead)
        return ahead;
    }
  return a->level - b->level;
}

// Fills `cells`. A cell that this rank does not store lies below one of another rank that it does.
static Summary *list_own(TeguSequence *sequence, bool active, size_t *count) {
  Summary *strands = NULL, *open = NULL;
  size_t cells = 0, room = 0;
  for (TeguWalk walk = {.ghosts = true}; tegu_walk_next(&walk); walk.descend = true) {
    const Point point = walk.point;
    if (walk.rising)
      continue;
    if (!tegu_is_own(point)) {
      open = NULL;
      continue;
    }
    if ((tegu_cells.words[TEGU_STATE][point.cell] & TEGU_IS_ACTIVE) != active)
      continue;
    if (!open) {
      strands = tegu_reallocate(strands, *count + 1, sizeof *strands);
      open = &strands[(*count)++];
      *open = (Summary){.first = tegu_cell_of_point(point), .rank = tegu_rank, .factor = 1};
    }
    if (cells == room)
      sequence->cells = tegu_reallocate(sequence->cells, room = 2 * room + 1024, sizeof(int32_t));
    sequence->cells[cells++] = point.cell;
    open->shape = open->shape * HASH_FACTOR + (uint32_t)point.level;
    open->factor *= HASH_FACTOR;
    open->count++;
  }
  return strands;
}

TeguSequence tegu_sequence(bool active, uint32_t shape) {
  TeguSequence sequence = {.shape = shape};
  size_t count = 0;
  Summary *own = list_own(&sequence, active, &count);
  sequence.strands = tegu_allocate(count, sizeof *sequence.strands);
  Summary *all = tegu_gather_from_all(own, sizeof *own, &count);
  qsort(all, count, sizeof *all, depth_first);
  for (const Summary *strand = all; strand < all + count; strand++) {
    if (strand->rank == tegu_rank)
      sequence.strands[sequence.strand_count++] = (TeguStrand){sequence.length, strand->count};
    sequence.length += strand->count;
    sequence.shape = sequence.shape * strand->factor + strand->shape;
  }
  free(own);
  free(all);
  return sequence;
}

void tegu_sequence_free(TeguSequence *sequence) {
  free(sequence->cells);
  free(sequence->strands);
}
