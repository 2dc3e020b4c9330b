// Tables of numbers that stay where the loops run, for the calls of gpu/atomics.h.
#ifndef TEGU_GRID_TABLES_H
#define TEGU_GRID_TABLES_H

#include "gpu/atomics.h"

#include <stddef.h>

typedef struct {
  void *entries; // for loops alone: on a device grid the host cannot follow it
  void *array;
} TeguTable;

// It starts with a copy of `values`, or with zeros if that is NULL.
TeguTable tegu_table_new(size_t count, size_t size, const void *values);
// These two first wait for all loops.
void tegu_table_read(TeguTable table, size_t count, size_t size, void *values);
void tegu_table_free(TeguTable table);

#endif
