// The passes, compiled for the host. A file for each dimension defines TG_DIMENSION and
// TEGU_NATIVE_PASSES, and includes this.
#include "grid/tree/tree.h"

#define TEGU_FUNCTION static inline
#define TG_WORKERS 1
#define TG_BARRIER
#define TG_EACH(item, first, end, blocks) for (int item = (first); (item) < (end); (item)++)
#define TG_VOTE(word, item, truth)                                                                 \
  ((word) = ((item) % TEGU_GROUP ? (word) : 0) | (unsigned)(truth) << (item) % TEGU_GROUP)
#define tg_real tegu_load
#define tg_count_bits __builtin_popcount

static inline void tg_set_real(void *reals, int at, double value) {
  if (tegu_program.real_size == sizeof(float))
    ((float *)reals)[at] = (float)value;
  else
    ((double *)reals)[at] = value;
}

static inline void tg_add(int *place, int value) {
  *place += value;
}

static inline void tg_and(int *place, int bits) {
  *place &= bits;
}

// These two return the earlier value.
static inline int tg_or(int *place, int bits) {
  int before = *place;
  *place |= bits;
  return before;
}

static inline unsigned long long tg_raise(unsigned long long *place, unsigned long long value) {
  unsigned long long before = *place;
  *place = value > before ? value : before;
  return before;
}

// clang-format off
#include "grid/tree/passes/cells.h"
#include "grid/tree/passes/sorting.h"
#include "grid/tree/passes/notes.h"
#include "grid/tree/passes/changes.h"
#include "grid/tree/passes/moves.h"
#include "grid/tree/passes/items.h"
#include "grid/tree/passes/plane.h"
#include "grid/tree/passes/reach.h"
#include "grid/tree/passes/parts.h"
// clang-format on

// A copy of the arguments cannot be what a pass writes to, so it stays in registers.
#define TEGU_DEFINE_PASS(pass)                                                                     \
  __attribute__((flatten)) static void run_##pass(Tree given) {                                    \
    const TeguPassArguments copy = *given;                                                         \
    TEGU_RUN_PASS(&copy, pass)                                                                     \
  }
TEGU_ALL_PASSES(TEGU_DEFINE_PASS)

#define TEGU_LIST_PASS(pass) run_##pass,
const TeguNativePasses TEGU_NATIVE_PASSES = {.passes = {TEGU_ALL_PASSES(TEGU_LIST_PASS)},
                                             .root_cell = root_cell,
                                             .original_of = original_of,
                                             .along = along,
                                             .in_cube = in_cube,
                                             .coarse_neighbour = coarse_neighbour,
                                             .leaf_at = leaf_at,
                                             .create_block = create_block,
                                             .connect_block = connect_block,
                                             .remove_block = remove_block,
                                             .count_in_ring = count_in_ring};
