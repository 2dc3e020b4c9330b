// What the MPI files of this folder share.
#ifndef TEGU_GRID_RANKS_WORLD_H
#define TEGU_GRID_RANKS_WORLD_H

#include "grid/ranks.h"
#include "grid/ranks/split.h"

#include <mpi.h>

extern MPI_Comm tegu_world;  // a copy of MPI_COMM_WORLD, so that programs never see our messages
extern TeguSplit tegu_split; // of the current grid

enum { TEGU_TAG_VALUES, TEGU_TAG_FAREWELL };

// Completes one step of communication, which every rank takes, if only with no requests. Fatal if
// another rank has left the program before taking it.
void tegu_world_wait(MPI_Request *requests, int count);

#endif
