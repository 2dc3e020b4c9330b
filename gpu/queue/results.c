#include "gpu/queue/results.h"

#include "gpu/device/device.h"
#include "gpu/queue/queue.h"
#include "gpu/report.h"

#include <math.h>
#include <sched.h>
#include <string.h>

enum { MOST_PENDING = 1024, FEWEST_NUMBERS = 4096, SPINS_PER_CHECK = 1 << 16 };

typedef struct {
  TeguResult result;
  const TeguBody *body;
  const TeguReduction *reduction;
} Pending;

static Pending pending[MOST_PENDING];
static int pending_count;
static TeguNumber *numbers; // pinned
static int number_count, number_capacity;
static TeguStatus *status; // pinned
static uint32_t reports;   // launches that will set status->finished
static TeguBlock *ticket, *partials;
static size_t partial_bytes;

static size_t size_of(TeguHostType type) {
  static const size_t sizes[] = {
      [TEGU_HOST_BOOL] = sizeof(bool),         [TEGU_HOST_CHAR] = sizeof(char),
      [TEGU_HOST_SHORT] = sizeof(short),       [TEGU_HOST_INT] = sizeof(int),
      [TEGU_HOST_UNSIGNED] = sizeof(unsigned), [TEGU_HOST_LONG] = sizeof(long),
      [TEGU_HOST_FLOAT] = sizeof(float),       [TEGU_HOST_DOUBLE] = sizeof(double)};
  return sizes[type];
}

static void grow_numbers(int wanted) {
  if (numbers)
    tegu_device_release_pinned(numbers);
  number_capacity = wanted + FEWEST_NUMBERS;
  numbers = tegu_device_allocate_pinned((size_t)number_capacity * sizeof *numbers);
}

int tegu_results_expect(const TeguTraits *traits, const TeguResult *results) {
  const TeguBody *body = traits->body;
  if (pending_count + body->reduction_count > MOST_PENDING ||
      number_count + traits->result_count > number_capacity)
    tegu_wait_for_results();
  if (body->reduction_count > MOST_PENDING)
    tegu_fatal_at(body->file, body->line, "a loop can have at most %d reductions", MOST_PENDING);
  if (traits->result_count > number_capacity)
    grow_numbers(traits->result_count);
  for (int n = 0; n < body->reduction_count; n++)
    pending[pending_count++] = (Pending){results[n], body, &body->reductions[n]};
  number_count += traits->result_count;
  return number_count - traits->result_count;
}

static void reserve_partials(size_t bytes) {
  if (!ticket) {
    ticket = tegu_arena_take(sizeof(uint32_t), "a reduction");
    tegu_device_clear(ticket->memory, sizeof(uint32_t), "a reduction");
  }
  if (bytes > partial_bytes) {
    tegu_arena_give(partials);
    partial_bytes = 2 * bytes;
    partials = tegu_arena_take(partial_bytes, "a reduction");
  }
}

TeguReport tegu_results_report(const TeguStep *step, const TeguOp *ops, int64_t blocks) {
  if (!status) {
    status = tegu_device_allocate_pinned(sizeof *status);
    *status = (TeguStatus){0};
  }
  TeguReport report = {.status = status, .step = step->id};
  if (!step->result_count)
    return report;
  reserve_partials((size_t)blocks * step->result_count * sizeof(TeguNumber));
  while (!ops->traits->result_count)
    ops++;
  report.results = numbers + ops->first_result;
  report.partials = (TeguNumber *)partials->memory;
  report.ticket = (uint32_t *)ticket->memory;
  report.serial = ++reports;
  return report;
}

void tegu_check_assertions(void) {
  uint64_t failure = status ? __atomic_load_n(&status->failure, __ATOMIC_ACQUIRE) : 0;
  if (!failure)
    return;
  status = NULL; // so that the handlers at exit do not report it again
  const TeguBody *body = tegu_step_with_id(failure >> 32)->bodies[failure >> 16 & 0xffff]->body;
  const TeguAssertion *assertion = &body->assertions[(failure & 0xffff) - 1];
  tegu_fatal_at(assertion->file, assertion->line, "assertion `%s' failed in the loop at %s:%d",
                assertion->condition, body->file, body->line);
}

// Polling memory is twice as quick as asking the driver, which is asked only to learn of faults.
static void await_last_report(void) {
  for (unsigned spins = 1; __atomic_load_n(&status->finished, __ATOMIC_ACQUIRE) != reports; spins++)
    if (spins % SPINS_PER_CHECK == 0 && !tegu_device_is_idle())
      sched_yield();
}

static double combine_reals(TeguOperator op, double earlier, double value) {
  if (op == TEGU_SUM)
    return earlier + value;
  if (op == TEGU_OR)
    return earlier != 0 || value != 0;
  return isnan(value) || (op == TEGU_MIN ? value < earlier : value > earlier) ? value : earlier;
}

static int64_t combine_integers(TeguOperator op, int64_t earlier, int64_t value) {
  if (op == TEGU_SUM)
    return (int64_t)((uint64_t)earlier + (uint64_t)value);
  if (op == TEGU_OR)
    return earlier || value;
  return (op == TEGU_MIN ? value < earlier : value > earlier) ? value : earlier;
}

static void fold(void *variable, TeguHostType type, TeguOperator op, TeguNumber value) {
#define FOLD(tag, T, combine, member)                                                              \
  case tag:                                                                                        \
    *(T *)variable = (T)combine(op, *(T *)variable, value.member);                                 \
    break
  switch (type) {
    FOLD(TEGU_HOST_BOOL, bool, combine_integers, integer);
    FOLD(TEGU_HOST_CHAR, signed char, combine_integers, integer);
    FOLD(TEGU_HOST_SHORT, short, combine_integers, integer);
    FOLD(TEGU_HOST_INT, int, combine_integers, integer);
    FOLD(TEGU_HOST_UNSIGNED, unsigned, combine_integers, integer);
    FOLD(TEGU_HOST_LONG, long, combine_integers, integer);
    FOLD(TEGU_HOST_FLOAT, float, combine_reals, real);
    FOLD(TEGU_HOST_DOUBLE, double, combine_reals, real);
  }
#undef FOLD
}

static void notice_first_nan(const TeguBody *body) {
  static bool said;
  if (!said)
    tegu_notice("%s:%d: a reduction met a NaN. TEGU_CHECK=1 finds where it first appears",
                body->file, body->line);
  said = true;
}

static void fold_pending(void) {
  const TeguNumber *value = numbers;
  for (const Pending *at = pending; at < pending + pending_count; at++)
    for (int n = 0; n < tegu_numbers_in(at->reduction->count); n++, value++) {
      if (at->reduction->type == TEGU_REAL && isnan(value->real))
        notice_first_nan(at->body);
      fold((char *)at->result.address + n * size_of(at->result.type), at->result.type,
           at->reduction->op, *value);
    }
  pending_count = number_count = 0;
}

void tegu_wait_for_results(void) {
  if (!pending_count)
    return;
  tegu_queue_run();
  if (status) // else the program is ending on an error
    await_last_report();
  tegu_check_assertions();
  fold_pending();
}

bool tegu_result_is_pending(const void *address, size_t bytes) {
  for (const Pending *at = pending; at < pending + pending_count; at++) {
    uintptr_t first = (uintptr_t)at->result.address;
    size_t length = tegu_numbers_in(at->reduction->count) * size_of(at->result.type);
    if (first < (uintptr_t)address + bytes && (uintptr_t)address < first + length)
      return true;
  }
  return false;
}

void tegu_synchronize(void) {
  tegu_queue_run();
  if (status)
    tegu_device_wait();
  tegu_check_assertions();
  tegu_wait_for_results();
}
