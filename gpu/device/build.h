// From kernel sources to code objects, through the cache.
#ifndef TEGU_GPU_DEVICE_BUILD_H
#define TEGU_GPU_DEVICE_BUILD_H

#include "gpu/device/backend.h"

// A compiler and what it compiles for. Start with `identities` empty.
typedef struct {
  const TeguBackend *backend;
  const char *name;
  char identities[2][TEGU_IDENTITY_SIZE]; // in double and in single precision
} TeguTarget;

typedef struct {
  const TeguKernel *kernel;
  TeguTarget *target;
  // Results. The caller frees the code.
  TeguBytes code;
  bool compiled; // and not found in the cache
  // From a miss in the cache until the build is finished.
  TeguBytes key;
  bool was_abandoned; // by an earlier run
  char *log;
  bool failed;
  int store_error;
  double first_refusal; // when somebody else was first seen to compile it
} TeguBuild;

// Does all builds, in parallel. A kernel that does not compile is fatal.
void tegu_build_all(TeguBuild *builds, int count);

// The stages of one build. The second is for a kernel that the first did not find, and may run in
// any thread. It does nothing, and returns false, while somebody else compiles the same kernel.
// With `apart` the compiler runs in a child process. The third is fatal if the second failed.
bool tegu_build_from_cache(TeguBuild *build);
bool tegu_build_try(TeguBuild *build, bool apart);
void tegu_build_finish(TeguBuild *build);
// Leaves an entry without code, from which later runs learn that this one gave the kernel up.
void tegu_build_abandon(const TeguBuild *build);

// Fatal, with advice, unless a GPU's compiler can compile an empty kernel for the target.
void tegu_require_target(const TeguBackend *backend, const char *target);

// The key of a cache entry is these four lines and then the kernel's source.
enum { TEGU_KEY_TARGET, TEGU_KEY_COMPILER, TEGU_KEY_PRECISION, TEGU_KEY_NAME, TEGU_KEY_LINES };

#endif
