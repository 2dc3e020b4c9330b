// Reading a terrain database that lies in memory, and may be damaged.
#ifndef TEGU_GRID_TERRAIN_QUERY_H
#define TEGU_GRID_TERRAIN_QUERY_H

#include "grid/terrain/format.h"
#include "grid/terrain/terrain.h"

#include <stddef.h>

typedef struct {
  const void *bytes[TEGU_KDT_FILES]; // aligned as doubles
  size_t sizes[TEGU_KDT_FILES];
} TeguKdt;

typedef struct {
  const char *what; // NULL if nothing is wrong
  int file;
  size_t offset;
} TeguKdtFault;

// Checks the header and the sizes. A database can be far larger than the memory, so each record is
// checked only when a query reaches it.
TeguKdtFault tegu_kdt_check(const TeguKdt *kdt);
// Adds to `relief`. The database must have passed tegu_kdt_check().
TeguKdtFault tegu_kdt_query(const TeguKdt *kdt, TeguRectangle rectangle, TeguRelief *relief);

#endif
