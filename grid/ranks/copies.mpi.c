// A buffer's TeguSeams count the spoiled layers from the outside of its storage, so that a new one,
// which reads as zero everywhere, is all fresh.
#include "grid/ranks/copies.h"
#include "base/map.h"
#include "gpu/profile.h"
#include "grid/ranks.h"
#include "grid/staleness.h"
#include "grid/uniform/levels.h"

#define FOR_EACH_SEAM(side, axis)                                                                  \
  for (int side = 0; side < 2; side++)                                                             \
    for (int axis = 0; axis < 3; axis++)

bool tegu_ranks_wrote_alone;

static uint64_t digest;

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

void tegu_ranks_note_writes(const TeguBinding *binding) {
  for (int n = 0; n < binding->access_count; n++)
    if (binding->accesses[n].written)
      digest =
          tegu_mix(tegu_mix(digest, (uint64_t)binding->fields[n]), (uint64_t)binding->levels[n]);
}

static uint64_t digest_of_code(const TeguBody *body) {
  static TeguMap known;
  void **place = tegu_map_place(&known, &body, sizeof body);
  if (!*place) {
    uint64_t *code = *place = tegu_allocate(1, sizeof *code);
    for (int part = 0; part < body->part_count; part++)
      *code = tegu_mix_text(*code, body->parts[part].text);
    *code = tegu_mix(tegu_mix_text(*code, body->file), (uint64_t)body->line);
  }
  return *(uint64_t *)*place;
}

void tegu_note_run(const TeguBinding *binding, const TeguRun *run, bool computes_copies) {
  tegu_ranks_note_writes(binding);
  if (!computes_copies)
    return;
  digest = tegu_mix(digest, digest_of_code(run->body));
  for (int n = 0; n < binding->access_count; n++)
    digest = tegu_mix(digest, (uint64_t)binding->fields[n]);
  for (int n = 0; n < run->body->number_count; n++)
    digest = tegu_mix(digest, (uint64_t)run->numbers[n].integer);
}

// Buffers that do not exist yet are made: another rank may have written its own.
static void spoil_all_copies(void) {
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
    for (int level = tegu_split.shared_level + 1; level <= tegu_grid.depth; level++)
      tegu_ranks_changed(tegu_field_buffer(*s, level));
}

void tegu_verify_copies(void) {
  int64_t facts[] = {(int64_t)digest, (int64_t)~digest, tegu_ranks_wrote_alone};
  tegu_stats.all_reductions++;
  tegu_world_meet("a loop or an output that reads neighbours", 0);
  MPI_Allreduce(MPI_IN_PLACE, facts, 3, MPI_INT64_T, MPI_MAX, tegu_world);
  if (facts[0] != ~facts[1] || facts[2])
    spoil_all_copies();
  digest = 0;
  tegu_ranks_wrote_alone = false;
}

static bool reads_neighbours(const TeguBinding *binding, int n) {
  const TeguAccess *access = &binding->accesses[n];
  bool reaches = false;
  for (int axis = 0; axis < 3; axis++)
    reaches |= access->low[axis] != 0 || access->high[axis] != 0;
  return reaches && access->read && tegu_is_live(binding->fields[n]);
}

// A rank applies conditions at walls by itself, but a periodic side takes two.
void tegu_ranks_before_refresh(const TeguBinding *binding) {
  bool is_joined = false;
  for (int axis = 0; axis < tegu_program.dimensions; axis++)
    is_joined |= tegu_program.period[axis] && tegu_split.ranks[axis] > 1;
  int fields[binding->access_count + 1], lacking[binding->access_count + 1], count = 0;
  for (int n = 0; is_joined && n < binding->access_count; n++)
    if (reads_neighbours(binding, n)) {
      fields[count] = binding->fields[n];
      lacking[count++] = ~tegu_freshness((scalar){binding->fields[n]});
    }
  if (count == 0)
    return;
  tegu_stats.all_reductions++;
  tegu_world_meet("a loop that reads neighbours", (uint64_t)count);
  MPI_Allreduce(MPI_IN_PLACE, lacking, count, MPI_INT, MPI_BOR, tegu_world);
  for (int n = 0; n < count; n++)
    if (~lacking[n] != tegu_freshness((scalar){fields[n]}))
      tegu_set_freshness((scalar){fields[n]}, ~lacking[n]);
}
