#include "grid/particles.h"

#include "grid/particles/gather.h"
#include "grid/ranks.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_OFFERED = 1 << 20 }; // by all ranks together, in one round

TeguParticles *tegu_particle_sets;

static int own_reals(void) {
  return TEGU_PARTICLE_VECTORS * tegu_program.dimensions + 1;
}

int tegu_particle_values(const TeguParticles *set) {
  return set->items->real_count - own_reals();
}

static void free_sets(void) {
  while (tegu_particle_sets) {
    TeguParticles *set = tegu_particle_sets;
    tegu_particle_sets = set->next;
    tegu_items_free(set->items);
    free(set->name);
    free(set);
  }
}

TeguParticles *tegu_particles_named(const char *name, int value_count) {
  if (!name || !*name)
    tegu_fatal("new_particles: a set of particles needs a name, by which snapshots know it");
  TeguParticles **link = &tegu_particle_sets;
  while (*link && strcmp((*link)->name, name) != 0)
    link = &(*link)->next;
  if (*link && tegu_particle_values(*link) != value_count)
    tegu_fatal("the particles '%s' have %d values each in one of the program and its snapshot, and "
               "%d in the other: give PARTICLE_VALUES the number that the snapshot's program had",
               name, tegu_particle_values(*link), value_count);
  if (*link)
    return *link;
  if (!tegu_particle_sets)
    tegu_at_finish(free_sets);
  TeguParticles *set = *link = tegu_allocate(1, sizeof *set);
  set->name = memcpy(tegu_allocate(strlen(name) + 1, 1), name, strlen(name));
  set->items = tegu_items_new(own_reals() + value_count, TEGU_PARTICLE_INTS);
  set->restitution = 1;
  set->time = *tegu_program.t;
  return set;
}

void tegu_empty_particles(TeguParticles *set) {
  tegu_items_resize(set->items, 0);
  set->count = set->lost = 0;
}

int tegu_add_particles(TeguParticles *set, long count, const char *file, int line) {
  const long issued = set->count + set->lost;
  if (count < 0 || count > INT_MAX - issued)
    tegu_fatal_at(file, line, "'%s' cannot take %ld new particles: it has room for %ld", set->name,
                  count, INT_MAX - issued);
  const long first = count * tegu_rank / tegu_rank_count;
  const long end = count * (tegu_rank + 1) / tegu_rank_count;
  const int before = set->items->count;
  tegu_items_resize(set->items, before + end - first);
  set->count += count;
  return (int)(issued + first - before);
}

// ---- Changing ranks -----------------------------------------------------------------------------

// With `rows`, it returns theirs there, on the heap. Returns their number.
static int remove_strays(TeguItems *items, double **rows) {
  int count, *strays = tegu_items_marked(items, TEGU_IS_STRAY, &count);
  if (rows) {
    *rows = tegu_reallocate(NULL, (size_t)count * tegu_row_length(items) + 1, sizeof **rows);
    tegu_items_read(items, strays, count, *rows);
  }
  tegu_items_remove(items, strays, count);
  free(strays);
  return count;
}

static void offer(TeguParticles *set, const double *rows, int count,
                  long (*mark)(TeguParticles *, bool)) {
  const int length = tegu_row_length(set->items), each = MOST_OFFERED / tegu_rank_count + 1;
  int most = count;
  tegu_ranks_all_reduce(&most, 1, TEGU_HOST_INT, TEGU_MAX);
  for (int rounds = (most + each - 1) / each; rounds > 0; rounds--) {
    const int given = count < each ? count : each;
    int received;
    double *offered = tegu_rows_of_others(rows, given, length, &received);
    tegu_items_append(set->items, received, offered);
    free(offered);
    mark(set, false);
    remove_strays(set->items, NULL);
    rows += (size_t)given * length, count -= given;
  }
}

void tegu_rehome_strays(TeguParticles *set, long (*mark)(TeguParticles *, bool)) {
  double *rows = NULL;
  const int count = remove_strays(set->items, tegu_rank_count > 1 ? &rows : NULL);
  if (rows)
    offer(set, rows, count, mark);
  free(rows);
  long left = set->items->count;
  tegu_ranks_all_reduce(&left, 1, TEGU_HOST_LONG, TEGU_SUM);
  set->lost += set->count - left;
  set->count = left;
}
