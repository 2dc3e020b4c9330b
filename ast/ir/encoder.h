// The state shared by the writers of the IR. Its format is in ir/ir.h.
#ifndef TEGU_AST_IR_ENCODER_H
#define TEGU_AST_IR_ENCODER_H

#include "ast/ir/ir.h"
#include "ir/ir.h"

// What the IR calls a variable or a function. Symbol.mark is 1 + its index in Ir.names.
typedef struct {
  Symbol *symbol;
  int number;  // of a variable, or of a function's text
  int address; // 1 + its index among the globals or the functions, or 0
} Name;

typedef struct {
  const Loop *loop;
  List captures; // Symbol
  int text;
} Site;

struct Ir {
  Unit *unit;
  Arena *arena;
  List names;              // Name
  List texts, types;       // Text
  List files;              // char
  List globals, functions; // Name: those whose address the specialiser needs
  List unwritten;          // Name: functions that have a text, yet to be filled
  List indirect;           // Type: the functions called through pointers
  List sites;              // Site
  int variable_count;
};

Text *ir_new_text(Ir *ir, List *list);
Name *ir_name(Ir *ir, Symbol *symbol);
void ir_take_address(Ir *ir, Name *name);

// Returns the index of the type, adding it if it is new.
int ir_type(Ir *ir, const Type *type);
bool ir_type_is_foreign(const Type *type);

void ir_write_string(Text *out, const char *chars);
void ir_write_variable(Ir *ir, Text *out, Symbol *symbol);
void ir_write_place(Ir *ir, Text *out, Place place, Place parent);
// `node` may be NULL. `parent` is the place that a reader assumes.
void ir_write_node(Ir *ir, Text *out, const Node *node, Place parent);

bool ir_list_has(const List *list, const void *item);

// What keeps code off every device, as far as its text tells.
typedef struct {
  const char *reason; // as in "it calls rand"; NULL if there is none
  Place place;
  bool stops;         // it is an error at run time
  const char *relief; // what happens instead on all but small grids, or NULL
} Obstacle;

Obstacle ir_loop_obstacle(Arena *arena, const Loop *loop);
Obstacle ir_condition_obstacle(Arena *arena, Symbol *condition);

#endif
