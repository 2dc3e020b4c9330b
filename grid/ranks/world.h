// What the MPI files of this folder share.
#ifndef TEGU_GRID_RANKS_WORLD_H
#define TEGU_GRID_RANKS_WORLD_H

#include "grid/ranks.h"
#include "grid/ranks/split.h"

#include <mpi.h>

extern MPI_Comm tegu_world;  // a copy of MPI_COMM_WORLD, so that programs never see our messages
extern TeguSplit tegu_split; // of the current grid

extern int tegu_thread_support; // what MPI has granted

enum {
  TEGU_TAG_MEETING,
  TEGU_TAG_SLABS,
  TEGU_TAG_OUTPUT,
  TEGU_TAG_CHANNELS = 16
}; // channels take all from there

// Starts a step of communication, which every rank takes, if only to send nothing. `details` stands
// for all that must agree besides `what`. Fatal if the ranks are not taking the same step.
void tegu_world_meet(const char *what, uint64_t details);
// Returns when the rank before this one has come to its end too.
void tegu_world_leave(void);
// From now on, a rank that fails ends the job, and one that finishes waits for the others.
void tegu_world_end_together(void);

// It opens the device.
bool tegu_mpi_reads_device_memory(void);

// A count for MPI, which takes ints. Fatal if it is too large.
int tegu_world_count(size_t count);

static inline uint64_t tegu_mix(uint64_t digest, uint64_t number) {
  digest = (digest ^ number) * 0x9E3779B97F4A7C15U + 1;
  return digest ^ digest >> 32;
}

static inline uint64_t tegu_mix_text(uint64_t digest, const char *text) {
  while (*text)
    digest = tegu_mix(digest, (unsigned char)*text++);
  return digest;
}

#endif
