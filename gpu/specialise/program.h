// The IR of the running program, parsed on first use.
#ifndef TEGU_GPU_SPECIALISE_PROGRAM_H
#define TEGU_GPU_SPECIALISE_PROGRAM_H

#include "gpu/specialise.h"
#include "ir/ir.h"

// A type is a node too, of kind IR_TYPE. ir/ir.h says what the members hold for each kind.
typedef struct IrNode {
  IrKind kind;
  int op, extra, line, count;
  int64_t value;
  const char *file, *text;
  struct IrNode *type, **child;
  struct TeguIrProgram *program;

  // The evaluator's notes.
  unsigned hints, hinted_in; // the hints hold in that specialisation only
  enum { IR_UNSURVEYED, IR_ARITHMETIC, IR_STRUCTURAL } nature;
  bool noticed; // of a loop: the user has been told that it depends on the order of its cells
} IrNode, IrType;

enum { LOOP_POINT, LOOP_CAPTURES, LOOP_REDUCTIONS, LOOP_PARTS, LOOP_POSITION }; // children

typedef struct TeguIrProgram {
  TeguUnit *unit;
  IrNode **texts;
  const IrNode *files;
  IrType *types;
  struct Object **variables; // what each variable stands for at this point of an evaluation
  struct TeguIrProgram *next;
} IrProgram;

IrNode *tegu_ir_text(TeguUnit *unit, int text);
// The function at this address, in any unit; NULL if the translator has not seen it.
IrNode *tegu_ir_function_at(uintptr_t address);

// Whether the node can read a field or a pointer, jump, or do anything but compute numbers. The
// truth of a uniform condition around such a node is part of a loop's structure.
bool tegu_ir_is_structural(IrNode *node);

// The index of a member of Point.
int tegu_ir_member(const IrType *point, const char *name);

static inline bool ir_is_record(const IrType *type) {
  return type->op == IR_STRUCT || type->op == IR_UNION;
}

#endif
