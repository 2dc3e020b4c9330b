// All that differs between kinds of device. A plugin exports one such table as `tegu_backend`, and
// calls nothing in libtegu.
#ifndef TEGU_GPU_DEVICE_BACKEND_H
#define TEGU_GPU_DEVICE_BACKEND_H

#include "cache/entry.h"
#include "gpu/device/device.h"

// Raised with each change to this file: a program may outlive the plugins it was built with.
enum { TEGU_BACKEND_VERSION = 5 };
enum { TEGU_MARKS = 2048, TEGU_FENCES = 16, TEGU_IDENTITY_SIZE = 1024 };

// NULL for success, else the cause. It lasts until the next failure.
typedef const char *TeguFailure;

typedef struct {
  char name[256];
  char target[256];   // what kernels are compiled for: gfx90a:sramecc+:xnack-, sm_90
  char versions[128]; // of the compiler and the driver, for people to read
  size_t memory_bytes, shared_bytes, shared_per_processor, l2_bytes;
  int multiprocessors, lanes, double_ratio;
  bool has_graphs;
  bool fixes_graphs; // their nodes are never changed, and kernels get TEGU_KEPT_ARGUMENTS
} TeguHardware;

typedef struct TeguGraph TeguGraph;

typedef struct {
  int version;
  const char *name, *compiler, *toolkit;
  // Whether to compile in child processes: the compiler has a global lock, or may crash.
  bool compiles_apart;
  // Its threads take turns at some stage, so all but one of a batch go to child processes.
  bool takes_turns;

  // These two need no device, and may be called from several threads at once.
  // One line that changes with the compiler and its options.
  void (*identify)(bool single_precision, char identity[TEGU_IDENTITY_SIZE]);
  // The caller frees both results, even on failure. The log is a string, or NULL.
  bool (*compile)(const TeguKernel *kernel, const char *target, TeguBytes *code, char **log);

  TeguFailure (*count)(int *devices); // finding none is no failure
  TeguFailure (*describe)(int index, TeguHardware *hardware);
  TeguFailure (*open)(int index);
  TeguFailure (*enter)(void); // once in each thread that uses the device

  // Too little memory is no failure: *memory is then NULL.
  TeguFailure (*allocate)(void **memory, size_t bytes, bool pinned);
  TeguFailure (*release)(void *memory, bool pinned);
  TeguFailure (*free_bytes)(size_t *bytes);
  TeguFailure (*copy)(void *to, const void *from, size_t bytes, TeguCopyKind kind);
  TeguFailure (*clear)(void *memory, size_t bytes);
  TeguFailure (*wait)(void);
  TeguFailure (*query)(bool *idle);
  // A point in the stream, under a number below TEGU_FENCES, and the wait for the work before it.
  TeguFailure (*fence)(int number);
  TeguFailure (*wait_for_fence)(int number);

  // `code` stays valid for as long as the program runs.
  TeguFailure (*load)(TeguKernel *kernel, TeguBytes code);
  TeguFailure (*launch)(const TeguLaunch *launch);
  // Two launches that may run at once. NULL where that gains nothing.
  TeguFailure (*launch_pair)(const TeguLaunch *first, const TeguLaunch *second);

  // Notes the time at which the stream gets here, under a number below TEGU_MARKS.
  TeguFailure (*mark)(int number);
  TeguFailure (*seconds_between)(int first, int second, double *seconds); // after wait()

  // A chain of launches, where has_graphs. Changing one does not affect replays under way.
  // `kept` has the second parameter of each launch.
  TeguFailure (*graph_new)(TeguGraph **graph, const TeguLaunch *launches, void *const *kept,
                           int count);
  TeguFailure (*graph_change)(TeguGraph *graph, int index, const TeguLaunch *launch);
  TeguFailure (*graph_replay)(TeguGraph *graph);
  void (*graph_free)(TeguGraph *graph);
} TeguBackend;

#endif
