// The functions of <math.h> in the interpreter. They are numbered as in TEGU_DO_MATHS.
#ifndef TEGU_GPU_INTERPRET_MATHS_H
#define TEGU_GPU_INTERPRET_MATHS_H

#include "base/text.h"

bool tegu_interprets_maths(int number);
// Defines the operations on reals that interpreter.inc needs.
void tegu_add_interpreted_maths(TeguText *out);

#endif
