// What kernels hand back, through pinned memory: reductions and failed assertions.
#ifndef TEGU_GPU_LAUNCH_RESULTS_H
#define TEGU_GPU_LAUNCH_RESULTS_H

#include "gpu/plan/arguments.h"
#include "gpu/plan/plan.h"

// Whether one more run of the body can be expected before the results are delivered.
bool tegu_results_have_room(const TeguBody *body);
// Reserves the results of one run, and returns the index of the first.
int tegu_results_expect(const TeguTraits *traits, const TeguResult *results);
// Where the next launch of this step reports.
TeguReport tegu_results_report(const TeguStep *step, const TeguOp *ops, int64_t blocks);
bool tegu_results_are_expected(void);
// Waits for the expected results, whose runs must all have been launched, and folds them into their
// host variables.
void tegu_results_deliver(void);

// Waits for all kernels that have been launched, and checks their assertions.
void tegu_wait_for_kernels(void);
// Ends the program if a kernel that has finished met a false assertion.
void tegu_check_assertions(void);

#endif
