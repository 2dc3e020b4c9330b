// How deep the copies of each field are right, on each level. All ranks keep the same account, so
// they exchange the same fields at the same moments without asking each other.
#include "gpu/profile.h"
#include "grid/parts/parts.h"
#include "grid/ranks/world.h"
#include "grid/staleness.h"

#include <stdlib.h>

static int8_t fresh[TEGU_MAX_FIELDS][TEGU_TREE_LEVELS];

// The next exchange.
static int wanted[TEGU_MAX_FIELDS], wanted_count;
static unsigned wanted_levels;
static const scalar *companions;

int tegu_fresh_depth(int field, int level) {
  return fresh[field][level];
}

void tegu_limit_fresh_depth(int field, int level, int depth) {
  if (depth < fresh[field][level])
    fresh[field][level] = (int8_t)depth;
}

void tegu_set_all_fresh(int field, bool is_fresh) {
  for (int level = 0; level < TEGU_TREE_LEVELS; level++)
    fresh[field][level] = (int8_t)(is_fresh ? tegu_full_depth(level) : 0);
}

void tegu_spoil_all_copies(void) {
  memset(fresh, 0, (size_t)tegu_field_count * sizeof *fresh);
}

const scalar *tegu_set_companions(const scalar *list) {
  const scalar *last = companions;
  companions = list;
  return last;
}

// ---- Exchanges ----------------------------------------------------------------------------------

static bool has_values(int field) {
  return tegu_is_live(field) && tegu_fields[field].block > 0;
}

static unsigned spoiled_levels(int field) {
  unsigned levels = 0;
  for (int level = 0; level <= tegu_grid.depth; level++)
    levels |= (unsigned)(fresh[field][level] < tegu_full_depth(level)) << level;
  return levels;
}

static void want_field(int field) {
  for (int n = 0; n < wanted_count; n++)
    if (wanted[n] == field)
      return;
  wanted[wanted_count++] = field;
}

void tegu_want_copies(int field, int level, int depth) {
  if (fresh[field][level] >= depth)
    return;
  want_field(field);
  wanted_levels |= 1U << level;
}

bool tegu_wants_copies(void) {
  return wanted_count > 0;
}

// A field's other levels are soon wanted too, and would each cost an exchange. Shared levels go to
// every rank, so they wait until one of them is asked for.
static unsigned levels_to_send(void) {
  const unsigned shared = (2U << tegu_shared_level) - 1;
  unsigned levels = 0;
  for (int n = 0; n < wanted_count; n++)
    levels |= spoiled_levels(wanted[n]);
  return wanted_levels & shared ? levels : levels & ~shared;
}

bool tegu_start_wanted(void) {
  if (wanted_count == 0)
    return false;
  const unsigned levels = levels_to_send();
  const int first = __builtin_ctz(levels), last = 31 - __builtin_clz(levels);
  for (const scalar *s = companions; s && s->i >= 0; s++)
    if (has_values(s->i) && spoiled_levels(s->i) & levels)
      want_field(s->i);
  TeguColumns arrays[wanted_count];
  uint64_t details = 0;
  for (int n = 0; n < wanted_count; n++) {
    arrays[n] = (TeguColumns){tegu_field_array(wanted[n]), (int)tegu_program.real_size};
    details = tegu_mix(details, (uint64_t)wanted[n]);
    for (int level = first; level <= last; level++)
      fresh[wanted[n]][level] = (int8_t)tegu_full_depth(level);
  }
  tegu_start_exchange(arrays, wanted_count, first, last, details);
  wanted_count = 0;
  wanted_levels = 0;
  return true;
}

static void share(const scalar *list, int finest, int depth) {
  for (const scalar *s = list; s && s->i >= 0; s++)
    for (int level = 0; tegu_is_live(s->i) && level <= finest; level++)
      tegu_want_copies(s->i - tegu_layer_of(*s), level,
                       depth < tegu_full_depth(level) ? depth : tegu_full_depth(level));
  if (tegu_start_wanted())
    tegu_finish_exchange();
}

// Only loops read what a multigrid cycle refreshes, and they ask for themselves.
void tegu_parts_share(const scalar *list, int finest) {
  if (!tegu_tree.is_in_cycle && !tegu_host_loop)
    share(list, finest, TEGU_SEAM_WIDTH);
}

void tegu_share_all(void) {
  share(tegu_first_layers(), tegu_grid.depth, TEGU_EVERYWHERE);
}

// ---- What ranks have done alone -----------------------------------------------------------------

static uint64_t digest_of_account(void) {
  uint64_t digest = 0;
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++) {
    const TeguField *field = &tegu_fields[s->i];
    digest = tegu_mix(digest, (uint64_t)field->stencil.bc << 32 | (unsigned)field->dirty);
    for (int level = 0; level <= tegu_grid.depth; level += (int)sizeof(uint32_t)) {
      uint32_t depths;
      memcpy(&depths, &fresh[s->i][level], sizeof depths);
      digest = tegu_mix(digest, depths);
    }
  }
  return digest;
}

static void unite_staleness(int field_count) {
  int *bits = tegu_allocate((size_t)field_count + 1, sizeof *bits);
  for (int field = 0; field < field_count; field++)
    bits[field] =
        field < tegu_field_count && has_values(field) ? tegu_freshness((scalar){field}) : -1;
  tegu_stats.all_reductions++;
  MPI_Allreduce(MPI_IN_PLACE, bits, field_count, MPI_INT, MPI_BAND, tegu_world);
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
    tegu_set_freshness(*s, bits[s->i]);
  free(bits);
}

void tegu_parts_agree(void) {
  if (tegu_tree.is_in_cycle || tegu_host_loop)
    return;
  const uint64_t digest = digest_of_account();
  int64_t facts[] = {(int64_t)digest, (int64_t)~digest, tegu_ranks_wrote_alone, tegu_field_count};
  tegu_stats.all_reductions++;
  tegu_world_meet("a loop or an output that reads neighbours", 0);
  MPI_Allreduce(MPI_IN_PLACE, facts, 4, MPI_INT64_T, MPI_MAX, tegu_world);
  if (facts[0] != ~facts[1])
    unite_staleness((int)facts[3]);
  if (facts[0] != ~facts[1] || facts[2])
    tegu_spoil_all_copies();
  tegu_ranks_wrote_alone = false;
}
