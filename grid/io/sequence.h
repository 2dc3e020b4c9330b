// Some of a tree's cells, ghosts included, depth first. Each rank lists its own, and knows their
// places among those of all ranks.
#ifndef TEGU_GRID_IO_SEQUENCE_H
#define TEGU_GRID_IO_SEQUENCE_H

#include "grid/mesh.h"

// Own cells that follow each other in the whole sequence.
typedef struct {
  int64_t place, count;
} TeguStrand;

typedef struct {
  int32_t *cells; // the numbers of the own ones, strand by strand
  TeguStrand *strands;
  size_t strand_count;
  int64_t length; // on all ranks
  uint32_t shape; // a hash of the levels of all its cells, which snapshots store
} TeguSequence;

// Of the active cells, or of all others. The hash goes on from `shape`. Every rank makes the call.
TeguSequence tegu_sequence(bool active, uint32_t shape);
void tegu_sequence_free(TeguSequence *sequence);

#endif
