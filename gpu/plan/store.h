// Where the plans of stretches are kept. A program whose loops come in ever new orders makes ever
// new plans, so all of them are forgotten when they fill the store.
#ifndef TEGU_GPU_PLAN_STORE_H
#define TEGU_GPU_PLAN_STORE_H

#include "gpu/plan/stretch.h"

// Zeroed, and valid until tegu_forget_plans().
void *tegu_plan_memory(size_t count, size_t size);
// Where the plan of the stretch is kept, NULL at first.
void **tegu_plan_of(const TeguStretch *stretch);

bool tegu_store_is_full(void);
// No kernel may be running, since one reports a failure by the id of its step.
void tegu_forget_plans(void);

#endif
