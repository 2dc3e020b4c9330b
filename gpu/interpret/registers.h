// Gives the values of a code, which have a register each, the few registers of a thread.
#ifndef TEGU_GPU_INTERPRET_REGISTERS_H
#define TEGU_GPU_INTERPRET_REGISTERS_H

#include "gpu/code.h"
#include "gpu/op/traits.h"

// Renames the registers in the part from `start` to `end`, which is its TEGU_DO_END. Returns the
// first register that need not be cleared before the part, or 0 if there are too few.
int tegu_allocate_registers(TeguInstruction *code, int start, int end, const TeguTraits *traits);

#endif
