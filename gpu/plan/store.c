#include "gpu/plan/store.h"

#include "base/arena.h"
#include "base/map.h"
#include "gpu/plan/step.h"

// Far more than the plans of any one time step, so that a steady program plans only once.
enum { MOST_BYTES = 8 << 20 };

static TeguArena memory;
static TeguMap plans;
static size_t key_bytes;

void *tegu_plan_memory(size_t count, size_t size) {
  return tegu_take(&memory, count * size);
}

void **tegu_plan_of(const TeguStretch *stretch) {
  void **place = tegu_map_place(&plans, stretch->key, stretch->key_bytes);
  if (!*place)
    key_bytes += stretch->key_bytes;
  return place;
}

bool tegu_store_is_full(void) {
  return memory.taken + key_bytes > MOST_BYTES;
}

void tegu_forget_plans(void) {
  tegu_forget_steps();
  tegu_map_clear(&plans);
  tegu_release_all(&memory);
  key_bytes = 0;
}
