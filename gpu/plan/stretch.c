#include "gpu/plan/stretch.h"

#include "base/report.h"

#include <string.h>

enum { LISTED_WORDS = (sizeof(TeguBox) + sizeof(void *)) / sizeof(uint32_t) + 2 };

static int *variables, *positions;
static bool *outlives, *fresh;
static uint32_t *key;
static size_t capacity;

static void reserve(size_t slots, int count) {
  size_t words = 1 + (size_t)count * LISTED_WORDS + 4 * slots;
  if (words <= capacity)
    return;
  capacity = 2 * words;
  variables = tegu_reallocate(variables, capacity, sizeof *variables);
  positions = tegu_reallocate(positions, capacity, sizeof *positions);
  outlives = tegu_reallocate(outlives, capacity, sizeof *outlives);
  fresh = tegu_reallocate(fresh, capacity, sizeof *fresh);
  key = tegu_reallocate(key, capacity, sizeof *key);
}

static uint32_t *put(uint32_t *word, const void *value, size_t bytes) {
  memcpy(word, value, bytes);
  return word + bytes / sizeof *word;
}

// A list's script holds exact boxes and strides, where tiles take them as arguments.
static uint32_t *put_op(uint32_t *word, const TeguOp *op) {
  *word++ = op->traits->id;
  if (!tegu_is_tiny(op->extent)) {
    *word++ = op->bounds;
    return word;
  }
  *word++ = op->open_ends;
  return put(word, &op->box, sizeof op->box);
}

TeguStretch tegu_describe(const TeguOp *ops, int count, int horizon, uint32_t context) {
  static uint64_t stamp;
  const TeguOp *last = &ops[count - 1];
  size_t slots = (size_t)(last->storages - ops->storages) + (size_t)last->traits->body->slot_count;
  reserve(slots, count);
  stamp++;
  uint32_t *word = key;
  *word++ = context;
  for (int n = 0; n < count; n++)
    word = put_op(word, &ops[n]);
  int known = 0;
  for (size_t at = 0; at < slots; at++) {
    TeguStorage *storage = ops->storages[at];
    if (storage->stamp != stamp) {
      storage->stamp = stamp;
      storage->number = known++;
      positions[storage->number] = (int)at;
      outlives[storage->number] = !storage->released || storage->last_use > last->serial;
      fresh[storage->number] =
          storage->released && !storage->block && storage->first_use >= ops->serial;
      *word++ = (uint32_t)storage->layers << 3 |
                tegu_is_overwritten(ops, count, horizon, storage) << 2 |
                fresh[storage->number] << 1 | outlives[storage->number];
      if (tegu_is_tiny(ops->extent))
        word = put(word, &storage->extent, sizeof(void *));
    }
    variables[at] = storage->number;
    *word++ = ~(uint32_t)storage->number;
  }
  size_t key_bytes = (size_t)(word - key) * sizeof *word;
  return (TeguStretch){ops,       count,    horizon, variables, known,
                       positions, outlives, fresh,   key,       key_bytes};
}
