// The state of the generator of random programs.
#ifndef TEGU_TESTS_RANDOM_GENERATOR_H
#define TEGU_TESTS_RANDOM_GENERATOR_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { CELL, VECTOR, FACE, VERTEX } Kind;

typedef struct {
  char name[16];
  Kind kind;
  bool local; // its ghosts are undefined until a condition fills them
} Field;

enum { GLOBAL_CELLS = 3, GLOBAL_FIELDS = 7, MAX_FIELDS = 12, NO_FIELD = -1 };

typedef struct {
  uint64_t random;
  int dimension;
  bool multigrid;
  int roots[3], depth; // a side has roots << depth cells
  int filled_rows;     // BGHOSTS
  int layers;          // of the field `h`, or 0 without one
  bool all_layered;    // most loops are over layers, of several fields
  bool periodic[3];
  bool single;   // the device runs in single precision
  bool in_place; // loops may read neighbours of what they write, so the CPU grid differs
  Field fields[MAX_FIELDS];
  int field_count, names_used;
  int last_written; // the next loop is likely to read it, so that the two fuse with a rim
} Generator;

// Where an expression is evaluated.
typedef struct {
  unsigned staggered; // bit A: the points lie on the low side along axis A
  int written[2];     // fields that the loop assigns, or NO_FIELD
  bool on_level;      // in a level loop, which refreshes no ghosts
  bool on_host;
} Place;

extern const char AXES[];
extern const char *const SIDES[6];

// A number from 0 to count - 1, and true once in `count` times.
int pick(Generator *g, int count);
bool one_in(Generator *g, int count);
int pick_field(Generator *g, Kind kind);

// These print to the standard output. Expressions are ints, and less than 251 in size.
void print_expression(Generator *g, Place place);
void print_condition(Generator *g, const Field *field, int side);
void print_statement(Generator *g, unsigned enabled_kinds);
// In `main`, the layered fields and their conditions; and a loop over them.
void print_layered_fields(Generator *g);
void print_layered_statement(Generator *g);

// A whole program, of host code for the seeds of a group: 1 to 10 are group 1, and so on.
enum { SEEDS_PER_GROUP = 10 };
void print_host_program(int group);

#endif
