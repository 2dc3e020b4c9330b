#include "grid/io/particles.h"

#include "grid/particles.h"
#include "grid/ranks.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { BATCH = 1 << 16 }; // particles that are on the host at one time

static const char DAMAGED[] = "its particles are damaged";

typedef struct {
  double time;
  int64_t count, lost;
  int32_t dimensions, value_count;
} SetHeader;

static int next_batch(int64_t left) {
  return left < BATCH ? (int)left : BATCH;
}

static int64_t particles_before_this_rank(const TeguItems *items) {
  long *counts = tegu_allocate((size_t)tegu_rank_count, sizeof *counts), before = 0;
  counts[tegu_rank] = items->count;
  tegu_ranks_all_reduce(counts, tegu_rank_count, TEGU_HOST_LONG, TEGU_SUM);
  for (int rank = 0; rank < tegu_rank; rank++)
    before += counts[rank];
  free(counts);
  return before;
}

static void put_rows(TeguWriter *writer, TeguItems *items, size_t row_bytes) {
  int *indices = tegu_allocate(BATCH, sizeof *indices);
  double *rows = tegu_allocate(BATCH, row_bytes);
  for (int first = 0; first < items->count; first += BATCH) {
    const int count = next_batch(items->count - first);
    for (int n = 0; n < count; n++)
      indices[n] = first + n;
    tegu_items_read(items, indices, count, rows);
    tegu_put(writer, rows, (size_t)count * row_bytes);
  }
  free(indices);
  free(rows);
}

static void write_set(TeguWriter *writer, TeguParticles *set) {
  const SetHeader header = {set->time, set->count, set->lost, tegu_program.dimensions,
                            tegu_particle_values(set)};
  const int64_t row_bytes = tegu_row_length(set->items) * (int64_t)sizeof(double);
  const int64_t before = particles_before_this_rank(set->items);
  tegu_begin_record(writer, TEGU_RECORD_PARTICLES, set->name,
                    (int64_t)sizeof header + set->count * row_bytes);
  tegu_put_if(writer, tegu_rank == 0, &header, sizeof header);
  tegu_skip(writer, before * row_bytes);
  put_rows(writer, set->items, (size_t)row_bytes);
  tegu_skip(writer, (set->count - before - set->items->count) * row_bytes);
}

void tegu_write_particles(TeguWriter *writer) {
  for (TeguParticles *set = tegu_particle_sets; set; set = set->next)
    if (set->is_named)
      write_set(writer, set);
}

// ---- Reading ------------------------------------------------------------------------------------

static bool is_consistent(const SetHeader *header, const TeguStoredField *stored) {
  if (header->dimensions != tegu_program.dimensions || header->value_count < 0 ||
      header->value_count > TEGU_MOST_COLUMNS / 2 || header->count < 0 || header->count > INT_MAX ||
      header->lost < 0 || header->lost > INT_MAX - header->count || !isfinite(header->time))
    return false;
  const int64_t length =
      TEGU_PARTICLE_VECTORS * header->dimensions + 1 + header->value_count + TEGU_PARTICLE_INTS;
  return stored->name[0] &&
         stored->size == (int64_t)sizeof *header + header->count * length * (int64_t)sizeof(double);
}

// The ints end each row.
static bool have_sound_ints(const double *rows, int count, int length) {
  for (const double *end = rows + length; count > 0; count--, end += length)
    for (const double *number = end - TEGU_PARTICLE_INTS; number < end; number++)
      if (!(isgreaterequal(*number, 0) && islessequal(*number, INT_MAX)))
        return false;
  return true;
}

static void load_set(TeguWindow *window, const TeguStoredField *stored) {
  SetHeader header = {0};
  if (stored->size >= (int64_t)sizeof header)
    tegu_window_read(window, stored->start, &header, sizeof header);
  if (!is_consistent(&header, stored)) {
    tegu_shared_failed(window->file, DAMAGED);
    return;
  }
  TeguParticles *set = tegu_particles_named(stored->name, header.value_count);
  tegu_empty_particles(set);
  set->time = header.time, set->count = header.count, set->lost = header.lost;
  const int64_t row_bytes = tegu_row_length(set->items) * (int64_t)sizeof(double);
  const int64_t end = header.count * (tegu_rank + 1) / tegu_rank_count;
  double *rows = tegu_allocate((size_t)next_batch(header.count) + 1, (size_t)row_bytes);
  for (int64_t first = header.count * tegu_rank / tegu_rank_count; first < end; first += BATCH) {
    const int count = next_batch(end - first);
    tegu_window_read(window, stored->start + (int64_t)sizeof header + first * row_bytes, rows,
                     (size_t)(count * row_bytes));
    if (!have_sound_ints(rows, count, tegu_row_length(set->items))) {
      tegu_shared_failed(window->file, DAMAGED);
      break;
    }
    tegu_items_append(set->items, count, rows);
  }
  free(rows);
}

void tegu_load_particles(const TeguAppendix *appendix) {
  for (TeguParticles *set = tegu_particle_sets; set; set = set->next)
    set->time = *tegu_program.t;
  TeguWindow window = tegu_window(appendix->file, appendix->end);
  for (size_t at = 0; at < appendix->set_count; at++)
    load_set(&window, &appendix->sets[at]);
  tegu_window_close(&window);
  for (TeguParticles *set = tegu_particle_sets; set; set = set->next)
    set->unchecked = set->unsampled = true;
}
