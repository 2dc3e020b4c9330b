// What the engine works out about a body, once.
#ifndef TEGU_GPU_OP_TRAITS_H
#define TEGU_GPU_OP_TRAITS_H

#include "gpu/body.h"

// How one part uses one slot.
typedef struct {
  bool cell;       // it names cellN
  bool dynamic;    // it names readN
  bool neighbours; // it names readN or a tap
  bool reads, writes;
  bool covers;         // it assigns the cell on every path, without reading it first
  int low[3], high[3]; // bounds of the offsets read
} TeguUse;

typedef struct {
  int offset;
  TeguNumberType type;
} TeguPacking;

enum { TEGU_MOST_DEFERRED = 3 };
// A longer reduced array is its own accumulator: a copy at each point would cost more than the
// loop.
enum { TEGU_LONGEST_COPIED = 9 };

typedef struct {
  const TeguBody *body;
  uint32_t id;
  const TeguUse *uses[3]; // by part, then slot
  const bool *taps[3];    // by part, then tap: whether the text names it
  const bool *written;    // by slot
  // By slot: other points read what a point writes, so they must be shown the old values.
  const bool *contested;
  int contested_count;
  const TeguPacking *packing; // by number: its place in a struct of the uniforms
  int uniform_bytes;          // a multiple of 8
  int result_count;           // numbers in all reductions
  int extra[3];               // of any part
  int wrap_axis;              // for the periodic fill; else -1
  const char *untiled;        // why it cannot be a phase on tiles, or NULL
  bool has_layers;            // in any slot
  bool in_place; // a red-black sweep of layers, which no other point's writes can reach
  bool listable; // it can be a command in a list
  // It is light, and can neither hang nor fault on meaningless inputs, so a GPU may run it at
  // every point of a tile and save the tests.
  bool harmless;
} TeguTraits;

const TeguTraits *tegu_traits(const TeguBody *body);

// Writes the numbers of a run as the struct of its uniforms.
void tegu_pack_uniforms(char *to, const TeguTraits *traits, const TeguNumber *numbers);

// Boundary conditions and periodic copies.
static inline bool tegu_is_fill(const TeguTraits *traits) {
  return traits->body->side || traits->wrap_axis >= 0;
}

static inline int tegu_numbers_in(int count) {
  return count ? count : 1;
}

#endif
