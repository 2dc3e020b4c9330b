#include "grid/records.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

TeguRecord *tegu_record(const TeguRecords *records, TeguRecordKind kind, const char *name) {
  for (size_t at = 0; at < records->count; at++)
    if (records->items[at].kind == kind && strcmp(records->items[at].name, name) == 0)
      return &records->items[at];
  return NULL;
}

static void *copy_of(const void *bytes, size_t size) {
  return memcpy(tegu_allocate(size + 1, 1), bytes, size);
}

void tegu_records_put(TeguRecords *records, TeguRecordKind kind, const char *name,
                      const void *bytes, size_t size) {
  TeguRecord *record = tegu_record(records, kind, name);
  if (!record) {
    records->items = tegu_reallocate(records->items, records->count + 1, sizeof *record);
    record = &records->items[records->count++];
    *record = (TeguRecord){.kind = kind, .name = copy_of(name, strlen(name))};
  }
  free(record->bytes);
  record->bytes = copy_of(bytes, size);
  record->size = size;
}

const void *tegu_records_find(const TeguRecords *records, TeguRecordKind kind, const char *name,
                              size_t size) {
  const TeguRecord *record = tegu_record(records, kind, name);
  return record && record->size == size ? record->bytes : NULL;
}

void tegu_records_clear(TeguRecords *records) {
  for (size_t at = 0; at < records->count; at++) {
    free(records->items[at].name);
    free(records->items[at].bytes);
  }
  free(records->items);
  *records = (TeguRecords){0};
}
