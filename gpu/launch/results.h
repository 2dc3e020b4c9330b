// What kernels hand back, through pinned memory: reductions and failed assertions.
#ifndef TEGU_GPU_LAUNCH_RESULTS_H
#define TEGU_GPU_LAUNCH_RESULTS_H

#include "gpu/plan/plan.h"
#include "gpu/plan/arguments.h"

// Reserves the results of one run, and returns the index of the first.
int tegu_results_expect(const TeguTraits *traits, const TeguResult *results);
// Where the next launch of this step reports.
TeguReport tegu_results_report(const TeguStep *step, const TeguOp *ops, int64_t blocks);
// Ends the program if a kernel that has finished met a false assertion.
void tegu_check_assertions(void);

#endif
