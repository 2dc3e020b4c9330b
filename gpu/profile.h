// What a run did: the counters behind TEGU_STATS, and the timings behind TEGU_PROFILE.
#ifndef TEGU_GPU_PROFILE_H
#define TEGU_GPU_PROFILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// Each part of Tegu adds to the counters of what it does.
typedef struct {
  uint64_t loops, host_fallbacks;              // grid/
  uint64_t launches;                           // tegu_device_launch()
  uint64_t compiled, cache_hits;               // tegu_kernels_load()
  uint64_t abandoned;                          // kernels that were not compiled by the end
  uint64_t interpreted;                        // loops that ran before their kernels had arrived
  uint64_t bytes_to_device, bytes_to_host;     // tegu_device_copy()
  uint64_t copies_to_host;                     // likewise
  uint64_t peak_bytes;                         // the arena: most bytes held by fields at once
  uint64_t reserved_bytes;                     // the arena: all its slabs
  uint64_t messages, message_bytes;            // sent to single ranks
  uint64_t exchanges, gathers, all_reductions; // of seams or periodic sides; of a level; of numbers
  uint64_t direct_exchanges;                   // those whose messages were in device memory
  uint64_t graphs, replays, graph_changes;     // graphs made and run, and nodes given new arguments
  double compile_seconds;                      // in tegu_kernels_load()
} TeguStats;

extern TeguStats tegu_stats;

// Reads TEGU_STATS and TEGU_PROFILE and arranges for the reports at exit. `profile` forces the
// table, as -DTRACE=2 does. Called by the program's start-up, on every grid.
void tegu_profile_start(bool profile);
// Only rank 0 prints the table; the others add ".RANK" to the names of their files.
void tegu_profile_set_rank(int rank);
// The totals so far, a line for each kernel or host loop: its runs, its seconds and its first
// place.
void tegu_profile_write(FILE *file);

typedef struct {
  const char *file;
  int line;
} TeguPlace;

// A kernel or a host loop. It must stay valid until exit, and is told apart by its address.
typedef struct {
  const char *name;        // the kernel's; NULL for a loop on the host
  const TeguPlace *places; // the loops in it, each once
  int place_count;
  const char *reason; // why the kernel ends where it does, or why the loop is on the host
} TeguActivity;

typedef struct {
  const TeguActivity *activity;
  uint64_t runs;
  double seconds, bytes;
} TeguTotal;

// Hands over the totals so far, for the caller to free, and starts afresh. Returns their number.
size_t tegu_profile_take(TeguTotal **taken);

// For reports: the device in use, in words, and the bytes that are free on it. It opens the device.
const char *tegu_profiled_device(size_t *free_bytes);

extern bool tegu_profiling;
// Bracket one launch or host loop, when tegu_profiling. `bytes` is its traffic to field memory.
void tegu_profile_begin(const TeguActivity *activity);
void tegu_profile_end(const TeguActivity *activity, size_t bytes);
// Kernels have been compiled or loaded since `start`, a value of tegu_seconds().
void tegu_profile_compilation(double start);
// Messages between ranks have been under way since `start`. `bytes` is what this rank sent.
void tegu_profile_exchange(const char *what, double start, size_t bytes);

#endif
