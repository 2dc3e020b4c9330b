// dump() and restore(). Under MPI, every rank makes each of these calls.
#ifndef TEGU_GRID_IO_SNAPSHOT_H
#define TEGU_GRID_IO_SNAPSHOT_H

#include "grid/handles.h"

#include <stdio.h>

// Both use `stream` and leave it open, or else `path`. A failed dump is reported, and returns
// false.
bool tegu_dump(const char *path, const scalar *list, FILE *stream, bool with_zero_fields);
// False if there is no such file; fatal if there is a bad one. A NULL list means the existing
// fields, and `all` also makes those that only the file has.
bool tegu_restore(const char *path, const scalar *list, FILE *stream);

// Whether there is a file at `path` that no dump() of this program has written. For rank 0.
bool tegu_is_foreign_file(const char *path);

// Whether this run continues an earlier one.
extern bool tegu_restored;
// Whether the snapshot that it goes on from has no appendix, and so says nothing of its outputs.
extern bool tegu_restored_blindly;

#endif
