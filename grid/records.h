// Named runs of bytes: the form in which a snapshot holds the state of a run beside its fields.
#ifndef TEGU_GRID_RECORDS_H
#define TEGU_GRID_RECORDS_H

#include <stddef.h>

// The numbers are stored in snapshots.
typedef enum {
  TEGU_RECORD_END = 0,
  TEGU_RECORD_FIELD = 1,
  TEGU_RECORD_VARIABLE = 2,
  TEGU_RECORD_EVENT = 3,
  TEGU_RECORD_STEP = 4,
  TEGU_RECORD_MASK = 5,
  TEGU_RECORD_PARTICLES = 6
} TeguRecordKind;

typedef struct {
  TeguRecordKind kind;
  char *name;  // owned
  void *bytes; // owned
  size_t size;
} TeguRecord;

// Start from {0}.
typedef struct {
  TeguRecord *items;
  size_t count;
} TeguRecords;

// Copies the name and the bytes. It replaces a record of the same kind and name.
void tegu_records_put(TeguRecords *records, TeguRecordKind kind, const char *name,
                      const void *bytes, size_t size);
TeguRecord *tegu_record(const TeguRecords *records, TeguRecordKind kind,
                        const char *name); // or NULL
// The bytes of a record, or NULL if there is none of that kind, name and size.
const void *tegu_records_find(const TeguRecords *records, TeguRecordKind kind, const char *name,
                              size_t size);
void tegu_records_clear(TeguRecords *records);

#endif
