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

// Whether this run continues an earlier one.
extern bool tegu_restored;

#endif
