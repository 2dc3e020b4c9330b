#include "grid/io/appendix.h"

#include "grid/io/domain.h"
#include "grid/io/masks.h"
#include "grid/io/particles.h"
#include "grid/io/remainder.h"
#include "grid/kept.h"
#include "grid/ranks.h"
#include "grid/resume.h"
#include "grid/staleness.h"

#include <stdlib.h>

static const char MARK[8] = {'T', 'e', 'g', 'u', 'R', 'u', 'n', '1'};
enum { LONGEST_NAME = 1 << 16 };

typedef struct {
  uint32_t kind, name_length;
  int64_t size;
} RecordHeader;

// The contents of a field's record start with this. Its remainder follows.
typedef struct {
  int32_t real_size;
  int32_t with_cells; // the field has no column
  int32_t kind;       // a field takes its kind from the loop that writes it
  int32_t freshness;
  int32_t mesh[4]; // as in a TeguRemainder
} FieldHeader;

static bool belongs_in_appendix(scalar s) {
  return tegu_is_live(s.i) && (!tegu_fields[s.i].nodump || tegu_is_kept(s));
}

// ---- Writing ------------------------------------------------------------------------------------

void tegu_begin_record(TeguWriter *writer, TeguRecordKind kind, const char *name, int64_t size) {
  const RecordHeader header = {kind, (uint32_t)strlen(name), size};
  tegu_put_if(writer, tegu_rank == 0, &header, sizeof header);
  tegu_put_if(writer, tegu_rank == 0, name, header.name_length);
}

static void write_field(TeguWriter *writer, const TeguRemainder *remainder, scalar s) {
  const TeguField *field = &tegu_fields[s.i];
  FieldHeader header = {.real_size = (int32_t)tegu_program.real_size,
                        .with_cells = field->face || field->nodump,
                        .kind = field->face == 1              ? TEGU_FACE_VECTOR
                                : tegu_is_vertex_field(field) ? TEGU_VERTEX_SCALAR
                                                              : TEGU_SCALAR,
                        .freshness = tegu_freshness(s) & remainder->freshness};
  memcpy(header.mesh, remainder->mesh, sizeof header.mesh);
  tegu_begin_record(writer, TEGU_RECORD_FIELD, tegu_name_of(s),
                    (int64_t)sizeof header +
                        remainder->length[header.with_cells] * header.real_size);
  tegu_put_if(writer, tegu_rank == 0, &header, sizeof header);
  tegu_write_remainder(writer, remainder, s, header.with_cells);
}

// Fields, particles and the mask come first, since only rank 0 knows how long the rest is.
void tegu_write_appendix(TeguWriter *writer, const scalar *list) {
  tegu_put_if(writer, tegu_rank == 0, MARK, sizeof MARK);
  TeguRemainder remainder = tegu_remainder();
  for (const scalar *s = list; s && list == *tegu_program.all && s->i >= 0; s++)
    if (belongs_in_appendix(*s))
      write_field(writer, &remainder, *s);
  tegu_remainder_free(&remainder);
  tegu_write_particles(writer);
  const int64_t mask_bytes = tegu_mask_bytes();
  if (mask_bytes > 0) {
    tegu_begin_record(writer, TEGU_RECORD_MASK, "cells", mask_bytes);
    tegu_put_mask(writer);
  }
  if (tegu_rank > 0)
    return;
  TeguRecords records = {0};
  tegu_save_events(&records);
  tegu_kept_save(&records);
  for (size_t at = 0; at < records.count; at++) {
    const TeguRecord *record = &records.items[at];
    tegu_begin_record(writer, record->kind, record->name, (int64_t)record->size);
    tegu_put(writer, record->bytes, record->size);
  }
  tegu_records_clear(&records);
  tegu_begin_record(writer, TEGU_RECORD_END, "", 0);
}

// ---- Reading ------------------------------------------------------------------------------------

// Takes over the name.
static void add_record(TeguAppendix *appendix, TeguWindow *window, RecordHeader header,
                       char *name) {
  if (header.kind == TEGU_RECORD_FIELD) {
    appendix->fields =
        tegu_reallocate(appendix->fields, appendix->field_count + 1, sizeof *appendix->fields);
    appendix->fields[appendix->field_count++] = (TeguStoredField){name, appendix->end, header.size};
    return;
  }
  if (header.kind == TEGU_RECORD_PARTICLES) {
    appendix->sets =
        tegu_reallocate(appendix->sets, appendix->set_count + 1, sizeof *appendix->sets);
    appendix->sets[appendix->set_count++] = (TeguStoredField){name, appendix->end, header.size};
    return;
  }
  if (header.kind == TEGU_RECORD_MASK && strcmp(name, "cells") == 0)
    appendix->mask = (TeguStoredField){NULL, appendix->end, header.size};
  if (header.kind > TEGU_RECORD_FIELD && header.kind < TEGU_RECORD_MASK) {
    void *bytes = tegu_allocate((size_t)header.size + 1, 1);
    tegu_window_read(window, appendix->end, bytes, (size_t)header.size);
    tegu_records_put(&appendix->records, header.kind, name, bytes, (size_t)header.size);
    free(bytes);
  }
  free(name);
}

// Returns whether there is a further record.
static bool read_record(TeguAppendix *appendix, TeguWindow *window) {
  RecordHeader header = {.size = -1};
  const int64_t left = window->file_end - appendix->end - (int64_t)sizeof header;
  if (left >= 0)
    tegu_window_read(window, appendix->end, &header, sizeof header);
  if (header.size < 0 || header.name_length > LONGEST_NAME ||
      header.size > left - header.name_length) {
    tegu_shared_failed(appendix->file, "the state of its run, after the last cell, is cut short");
    return false;
  }
  char *name = tegu_allocate(header.name_length + 1, 1);
  tegu_window_read(window, appendix->end + (int64_t)sizeof header, name, header.name_length);
  appendix->end += (int64_t)sizeof header + header.name_length;
  add_record(appendix, window, header, name);
  appendix->end += header.size;
  return header.kind != TEGU_RECORD_END && !appendix->file->error[0];
}

bool tegu_read_appendix(TeguAppendix *appendix, TeguSnapshot *snapshot) {
  *appendix = (TeguAppendix){.file = snapshot->file, .end = snapshot->end + (int64_t)sizeof MARK};
  char mark[sizeof MARK] = "";
  TeguWindow window = tegu_window(snapshot->file, snapshot->available);
  if (appendix->end <= snapshot->available)
    tegu_window_read(&window, snapshot->end, mark, sizeof mark);
  if (memcmp(mark, MARK, sizeof mark) == 0) {
    while (read_record(appendix, &window))
      continue;
    snapshot->end = appendix->end;
  }
  tegu_window_close(&window);
  return !snapshot->file->error[0];
}

void tegu_appendix_free(TeguAppendix *appendix) {
  for (size_t at = 0; at < appendix->field_count; at++)
    free(appendix->fields[at].name);
  free(appendix->fields);
  for (size_t at = 0; at < appendix->set_count; at++)
    free(appendix->sets[at].name);
  free(appendix->sets);
  tegu_records_clear(&appendix->records);
}

void tegu_load_appendix_mask(const TeguAppendix *appendix) {
  TeguWindow window = tegu_window(appendix->file, appendix->end);
  tegu_read_mask(&window, appendix->mask.start, appendix->mask.size);
  tegu_window_close(&window);
}

// ---- Loading the fields -------------------------------------------------------------------------

static bool fits_this_mesh(const TeguRemainder *remainder, const FieldHeader *header,
                           const TeguStoredField *stored) {
  return (header->real_size == sizeof(float) || header->real_size == sizeof(double)) &&
         memcmp(remainder->mesh, header->mesh, sizeof header->mesh) == 0 &&
         stored->size - (int64_t)sizeof *header ==
             remainder->length[header->with_cells != 0] * header->real_size;
}

static void adopt_kind(scalar s, int kind) {
  const TeguField *field = &tegu_fields[s.i];
  const scalar components[3] = {field->tegu_v[0], field->tegu_v[1], field->tegu_v[2]};
  if (field->face || field->block < 0)
    return;
  if (kind == TEGU_FACE_VECTOR && components[0].i >= 0)
    tegu_set_kind(components, TEGU_FACE_VECTOR, NULL);
  else if (kind == TEGU_VERTEX_SCALAR && !tegu_is_vertex_field(field))
    tegu_set_kind(&s, TEGU_VERTEX_SCALAR, NULL);
}

// Returns the field's freshness in the snapshot, or -1 if the record is of no use.
static int load_field(TeguWindow *window, const TeguRemainder *remainder,
                      const TeguStoredField *stored, scalar s) {
  FieldHeader header = {0};
  if (stored->size >= (int64_t)sizeof header)
    tegu_window_read(window, stored->start, &header, sizeof header);
  if (!fits_this_mesh(remainder, &header, stored) || (tegu_fields[s.i].face && !header.with_cells))
    return -1;
  adopt_kind(s, header.kind);
  tegu_read_remainder(window, remainder, stored->start + (int64_t)sizeof header,
                      (size_t)header.real_size, s, header.with_cells);
  tegu_field_changed(s);
  return header.freshness & remainder->freshness;
}

static uint64_t loaded_at;

// The program may have been given other conditions since the snapshot. They apply from now on to
// the fields that no loop writes, too.
static void distrust_loaded_ghosts(void) {
  for (const scalar *s = tegu_first_layers(); s->i >= 0; s++)
    if (!tegu_written_since(*s, loaded_at))
      tegu_staleness_reset(s->i);
}

scalar *tegu_load_appendix_fields(const TeguAppendix *appendix, const scalar *list,
                                  bool continuing) {
  if (appendix->field_count == 0)
    return NULL;
  TeguWindow window = tegu_window(appendix->file, appendix->end);
  TeguRemainder remainder = tegu_remainder();
  scalar *loaded = NULL;
  int *freshness = tegu_allocate(appendix->field_count + 1, sizeof *freshness), count = 0;
  for (size_t at = 0; at < appendix->field_count; at++) {
    const scalar *s = list;
    while (s && s->i >= 0 &&
           !(belongs_in_appendix(*s) && strcmp(tegu_name_of(*s), appendix->fields[at].name) == 0 &&
             !tegu_list_has(loaded, s, sizeof *s)))
      s++;
    if (s && s->i >= 0 &&
        (freshness[count] = load_field(&window, &remainder, &appendix->fields[at], *s)) >= 0)
      loaded = tegu_list_append(loaded, s, 1, sizeof *s), count++;
  }
  for (int at = 0; continuing && at < count; at++)
    tegu_set_freshness(loaded[at], freshness[at]);
  loaded_at = tegu_write_clock();
  if (continuing && loaded)
    tegu_after_first_step(distrust_loaded_ghosts);
  free(freshness);
  tegu_remainder_free(&remainder);
  tegu_window_close(&window);
  return loaded;
}
