// Sets of particles: where they are kept, how they change ranks, and their output.
// include/analysis/particles.h moves them. Every rank makes each call.
#ifndef TEGU_GRID_PARTICLES_H
#define TEGU_GRID_PARTICLES_H

#include "grid/items.h"

// A particle's reals are three vectors with a column for each dimension, its response time, and
// then the program's own values.
enum { TEGU_POSITION, TEGU_VELOCITY, TEGU_FLUID_VELOCITY, TEGU_PARTICLE_VECTORS };
// Its ints. A stray lies in none of this rank's cells.
enum { TEGU_PARTICLE_ID, TEGU_IS_STRAY, TEGU_PARTICLE_INTS };

typedef struct TeguParticles {
  // ---- For the program to set
  union {
    vector flow;
    scalar tegu_flow[3];
  };
  coord gravity;
  double restitution;
  bool open[6]; // by side

  // ---- For the program to read. Both count on all ranks.
  long count, lost;

  char *name;
  TeguItems *items;
  double time;    // that the positions belong to
  bool is_named;  // by the program, and not only by a snapshot
  bool unsampled; // some particles may lack the fluid's velocity
  bool unchecked; // some may lie in none of this rank's cells
  struct TeguParticles *next;
} TeguParticles;

extern TeguParticles *tegu_particle_sets;

// The set of that name, which is made if need be. It lasts as long as the program.
TeguParticles *tegu_particles_named(const char *name, int value_count);
int tegu_particle_values(const TeguParticles *set);
void tegu_empty_particles(TeguParticles *set);

// Makes room for this rank's share of `count` new particles. Returns what gives their ids when it
// is added to their indices.
int tegu_add_particles(TeguParticles *set, long count, const char *file, int line);

// Takes the strays out, and offers them to the other ranks, whose `mark` must say which of those
// are strays there too. One that no rank keeps is lost.
void tegu_rehome_strays(TeguParticles *set, long (*mark)(TeguParticles *set, bool reflects));

// Adds a frame to the series `path`.pvd.
void tegu_output_particles(TeguParticles *set, const char *path);

#endif
