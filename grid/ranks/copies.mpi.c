// A buffer's TeguSeams count the spoiled layers from the outside of its storage, so that a new one,
// which reads as zero everywhere, is all fresh.
#include "grid/ranks/copies.h"
#include "grid/ranks.h"
#include "grid/uniform/levels.h"

#define FOR_EACH_SEAM(side, axis)                                                                  \
  for (int side = 0; side < 2; side++)                                                             \
    for (int axis = 0; axis < 3; axis++)

bool tegu_ranks_wrote_alone;

static uint64_t digest;
static bool has_noted;

static int least(int a, int b) {
  return a < b ? a : b;
}

static int most(int a, int b) {
  return a > b ? a : b;
}

static int ghosts_on(int side) {
  return side ? TEGU_GHOSTS_HIGH : TEGU_GHOSTS_LOW;
}

TeguSeams *tegu_seams(TeguBuffer *buffer) {
  if (!buffer->note)
    buffer->note = tegu_allocate(1, sizeof(TeguSeams));
  return buffer->note;
}

void tegu_ranks_adopt(TeguBuffer *buffer, int level) {
  tegu_seams(buffer)->level = level;
}

void tegu_ranks_changed(TeguBuffer *buffer) {
  TeguSeams *seams = tegu_seams(buffer);
  memset(seams->spoiled, INT8_MAX, sizeof seams->spoiled);
}

TeguRim tegu_fresh_rim(TeguBuffer *buffer, bool with_ghosts) {
  const int overlap = tegu_split_overlap(&tegu_split, tegu_seams(buffer)->level);
  TeguRim rim;
  FOR_EACH_SEAM(side, axis) {
    int spoiled =
        most(tegu_seams(buffer)->spoiled[TEGU_CELL_COPIES][side][axis],
             with_ghosts ? tegu_seams(buffer)->spoiled[TEGU_GHOST_COPIES][side][axis] : 0);
    rim.cells[side][axis] = most(0, overlap + ghosts_on(side) - spoiled);
  }
  return rim;
}

void tegu_set_fresh_rim(TeguBuffer *buffer, TeguCopies copies, TeguRim rim) {
  const int overlap = tegu_split_overlap(&tegu_split, tegu_seams(buffer)->level);
  FOR_EACH_SEAM(side, axis) {
    tegu_seams(buffer)->spoiled[copies][side][axis] =
        (signed char)most(0, overlap + ghosts_on(side) - rim.cells[side][axis]);
  }
}

bool tegu_rim_holds(TeguRim outer, TeguRim inner) {
  FOR_EACH_SEAM(side, axis) {
    if (tegu_split.ranks[axis] > 1 && inner.cells[side][axis] > outer.cells[side][axis])
      return false;
  }
  return true;
}

TeguRim tegu_wider_rim(TeguRim a, TeguRim b) {
  FOR_EACH_SEAM(side, axis) {
    a.cells[side][axis] = most(a.cells[side][axis], b.cells[side][axis]);
  }
  return a;
}

TeguRim tegu_narrower_rim(TeguRim a, TeguRim b) {
  FOR_EACH_SEAM(side, axis) {
    a.cells[side][axis] = least(a.cells[side][axis], b.cells[side][axis]);
  }
  return a;
}

TeguRim tegu_reach(int level, TeguAnchor anchor, const int low[3], const int high[3]) {
  const bool anywhere = anchor == TEGU_FROM_ORIGIN || level < tegu_split.shared_level;
  TeguRim rim;
  FOR_EACH_SEAM(side, axis) {
    int offset = side ? high[axis] - (anchor == TEGU_FROM_CHILD) : -low[axis];
    rim.cells[side][axis] = anywhere ? ghosts_on(side) : least(most(offset, 0), ghosts_on(side));
  }
  return rim;
}

void tegu_note_numbers(const TeguNumber *numbers, int count) {
  for (int n = 0; n < count; n++) {
    digest = (digest ^ (uint64_t)numbers[n].integer) * 0x9E3779B97F4A7C15U + 1;
    digest ^= digest >> 32;
  }
  has_noted = true;
}

// Buffers that do not exist yet are made: another rank may have written its own.
static void spoil_all_copies(void) {
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
    for (int level = tegu_split.shared_level + 1; level <= tegu_grid.depth; level++)
      tegu_ranks_changed(tegu_field_buffer(*s, level));
}

void tegu_verify_copies(bool always) {
  if (!always && !has_noted)
    return;
  long facts[] = {(long)digest, (long)~digest, tegu_ranks_wrote_alone};
  tegu_ranks_all_reduce(facts, 3, TEGU_HOST_LONG, TEGU_MAX);
  if (facts[0] != ~facts[1] || facts[2])
    spoil_all_copies();
  digest = 0;
  has_noted = tegu_ranks_wrote_alone = false;
}
