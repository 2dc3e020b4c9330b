// What a run needs to go on exactly, and Basilisk's format lacks. It follows the last cell, where
// Basilisk stops reading.
//
// The appendix is the eight bytes "TeguRun1" and then records, the last of kind TEGU_RECORD_END. A
// record is a uint32 kind, a uint32 length of its name, an int64 size of its contents, the name
// and the contents. A reader passes over kinds, names and sizes that it does not know.
#ifndef TEGU_GRID_IO_APPENDIX_H
#define TEGU_GRID_IO_APPENDIX_H

#include "grid/handles.h"
#include "grid/io/buffered.h"
#include "grid/io/format.h"
#include "grid/records.h"

typedef struct {
  char *name; // owned
  int64_t start, size;
} TeguStoredField;

typedef struct {
  TeguSharedFile *file;
  int64_t end;
  TeguRecords records;     // all but the fields, the particles and the mask
  TeguStoredField *fields; // which stay in the file
  TeguStoredField *sets;   // of particles, which do so too
  size_t field_count, set_count;
  TeguStoredField mask; // it has no name, and no size if there is none
} TeguAppendix;

// It holds fields only if `list` is all of them.
void tegu_write_appendix(TeguWriter *writer, const scalar *list);
// Puts what comes before `size` bytes of contents.
void tegu_begin_record(TeguWriter *writer, TeguRecordKind kind, const char *name, int64_t size);

// Reads what follows the cells of a checked snapshot, and moves its `end` past that. Without an
// appendix there are no records. If it returns false, the file's `error` says why.
bool tegu_read_appendix(TeguAppendix *appendix, TeguSnapshot *snapshot);
void tegu_appendix_free(TeguAppendix *appendix);

// Masks the cells of a tree that were masked when the snapshot was taken.
void tegu_load_appendix_mask(const TeguAppendix *appendix);
// Completes the fields of a list, if the mesh is the snapshot's. Returns those, on the heap.
// With `continuing`, ghosts that were up to date count as such until a whole step has passed.
scalar *tegu_load_appendix_fields(const TeguAppendix *appendix, const scalar *list,
                                  bool continuing);

#endif
