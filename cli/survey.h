// What a snapshot holds, found without a grid.
#ifndef TEGU_CLI_SURVEY_H
#define TEGU_CLI_SURVEY_H

#include "grid/io/format.h"

// Checks the file, and finds its dimension. False, reported, if it is no snapshot. Otherwise the
// caller ends with close_snapshot().
bool open_snapshot(const char *path, TeguSharedFile *file, TeguSnapshot *snapshot);
void close_snapshot(TeguSnapshot *snapshot);

// Of the domain, along an axis.
double snapshot_span(const TeguSnapshot *snapshot, int axis);
bool list_snapshot(const char *path, TeguSnapshot *snapshot);

#endif
