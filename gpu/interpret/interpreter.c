#include "gpu/interpret/interpreter.h"

#include "base/map.h"
#include "gpu/device/background.h"
#include "gpu/interpret/maths.h"
#include "gpu/launch/results.h"
#include "gpu/plan/step.h"
#include "gpu/render/source.h"

#include <string.h>

TEGU_EMBED(tegu_code_text, "../code.h");
TEGU_EMBED(tegu_job_text, "../interpret/job.h");
TEGU_EMBED(tegu_interpreter_text, "../interpret/interpreter.inc");

// On the host, interpreting takes the cores that the compilers need. So a step waits for its kernel
// once it has cost about as much as compiling one.
static const double MOST_INSTRUCTIONS_ON_HOST = 1e8;
// The host runs ahead of a GPU. It must not queue so much that kernels arrive long before their
// use.
static const double MOST_INSTRUCTIONS_QUEUED = 2e10;

static uint64_t launches_before;

static const TeguKernel *kernel_of(TeguInterpreter *interpreter) {
  if (interpreter->kernel.source)
    return &interpreter->kernel;
  TeguText out = {0};
  tegu_text_add(&out, "#define TG_NAME %s\n", interpreter->name);
  tegu_begin_source(&out, &(TeguStep){.dimension = interpreter->dimension, .result_count = 1},
                    TEGU_PLAIN_THREADS, true);
  tegu_text_add(&out, "%s%s", tegu_code_text, tegu_job_text);
  interpreter->add_points(&out);
  tegu_add_interpreted_maths(&out);
  tegu_text_add(&out, "%s", tegu_interpreter_text);
  interpreter->kernel =
      (TeguKernel){.source = out.chars,
                   .name = interpreter->name,
                   .single_precision = tegu_real_size == sizeof(float),
                   .takes_kept_arguments = true,
                   .shared_bytes = TEGU_PLAIN_THREADS / 32 * 2 * sizeof(TeguNumber)};
  return &interpreter->kernel;
}

// NULL once all of the step's kernels have arrived.
static const TeguKernel *missing_kernel(const TeguStep *step) {
  for (; step; step = step->marching)
    if (!tegu_kernel_has_arrived(&step->compiled->kernel))
      return &step->compiled->kernel;
  return NULL;
}

static bool is_worth_interpreting(const TeguStep *step, double instructions) {
  for (int n = 0; n < step->body_count; n++)
    if (!tegu_can_interpret(step->bodies[n]))
      return false;
  step->compiled->interpreted += instructions;
  return !tegu_device()->is_host || tegu_compiling() == TEGU_COMPILE_NEVER ||
         step->compiled->interpreted < MOST_INSTRUCTIONS_ON_HOST;
}

static void keep_up_with_device(double instructions) {
  static double queued;
  if (queued > MOST_INSTRUCTIONS_QUEUED) {
    tegu_device_wait();
    queued = 0;
  }
  queued += instructions;
}

bool tegu_should_interpret(const TeguStep *step, TeguInterpreter *interpreter,
                           double instructions) {
  const TeguKernel *missing = missing_kernel(step);
  if (!missing || !is_worth_interpreting(step, instructions))
    return false;
  keep_up_with_device(instructions);
  while ((missing = missing_kernel(step)) && !tegu_kernel_has_arrived(kernel_of(interpreter)))
    tegu_await_either(&interpreter->kernel, missing);
  return missing != NULL;
}

void tegu_begin_interpreting(void) {
  tegu_device_end_batch(); // a graph of these launches would soon be useless
  launches_before = tegu_stats.launches;
}

// A step of the op alone, by which its results and its assertions are known.
static const TeguStep *step_of(const TeguOp *op) {
  static TeguMap steps;
  void **place = tegu_map_place(&steps, &op->traits->id, sizeof op->traits->id);
  return *place ? *place : (*place = tegu_step_new(TEGU_PLAIN, op, 1, "it is interpreted"));
}

void tegu_launch_job(const TeguInterpreter *interpreter, const TeguOp *op, int blocks,
                     void *arguments, size_t bytes) {
  const TeguReport report = tegu_results_report(step_of(op), op, blocks);
  memcpy(arguments, &report, sizeof report);
  tegu_device_launch(&interpreter->kernel, (int[]){blocks, 1, 1}, TEGU_PLAIN_THREADS, arguments,
                     bytes);
}

// The count of launches is that of the plan, whenever the kernels arrive.
void tegu_end_interpreting(const TeguStep *step) {
  tegu_stats.interpreted += tegu_stats.launches - launches_before;
  tegu_stats.launches = launches_before + (step->marching ? 2 : 1);
  tegu_device_begin_batch();
}
