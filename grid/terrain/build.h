// Making a terrain database from text.
#ifndef TEGU_GRID_TERRAIN_BUILD_H
#define TEGU_GRID_TERRAIN_BUILD_H

#include "grid/terrain/query.h"

#include <stdio.h>

typedef struct {
  TeguSample *samples; // the caller frees them, after an error too
  size_t count;
  size_t titles, gaps; // lines skipped: words before the first sample, and heights that are NaN
  size_t line;         // of the error
  char error[160];     // empty if there is none
} TeguSurvey;

// Reads lines of x, y and z up to the end of the stream.
TeguSurvey tegu_survey_read(FILE *stream);

// Sorts the samples into leaves, and takes them over. There must be at least one. The caller frees
// the bytes of each file.
TeguKdt tegu_kdt_build(TeguSample *samples, size_t count, size_t most_in_leaf);

#endif
