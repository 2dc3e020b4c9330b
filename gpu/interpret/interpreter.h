// The interpreter is one kernel that can run any body, slowly, and with the same bits as a compiled
// one. It stands in for a step whose kernel is still being compiled, one loop at a time.
#ifndef TEGU_GPU_INTERPRET_INTERPRETER_H
#define TEGU_GPU_INTERPRET_INTERPRETER_H

#include "base/text.h"
#include "gpu/interpret/link.h"
#include "gpu/launch/kernels.h"

// The interpreter of one kind of grid. Static, and zero beyond `add_points` at first.
typedef struct {
  const char *name;
  int dimension;
  void (*add_points)(TeguText *out); // what interpreter.inc lists
  TeguKernel kernel;
} TeguInterpreter;

static inline bool tegu_is_loaded(const TeguStep *step) {
  return step->compiled->kernel.handle && (!step->marching || tegu_is_loaded(step->marching));
}

// Whether the caller is to interpret the step, which takes about so many instructions in all. It
// may launch the step all the same, which then waits for its kernel.
bool tegu_should_interpret(const TeguStep *step, TeguInterpreter *interpreter, double instructions);

// A step's jobs are launched between the first and the last of these calls.
void tegu_begin_interpreting(void);
// `arguments` start with room for their report. The op gives the body and its first result.
void tegu_launch_job(const TeguInterpreter *interpreter, const TeguOp *op, int blocks,
                     void *arguments, size_t bytes);
void tegu_end_interpreting(const TeguStep *step);

// Runs the ops of a step on a uniform grid, and returns true, unless it is to be launched.
bool tegu_interpret_ops(const TeguStep *step, const TeguOp *ops);

#endif
