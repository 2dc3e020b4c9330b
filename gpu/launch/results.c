#include "gpu/launch/results.h"

#include "base/report.h"
#include "gpu/device/device.h"
#include "gpu/memory/storage.h"
#include "gpu/render/render.h"

#include <math.h>
#include <sched.h>
#include <string.h>

enum { MOST_PENDING = 1024, FEWEST_NUMBERS = 1 << 16, SPINS_PER_CHECK = 1 << 16 };

// Marks a partial result that has not arrived. It is a signalling NaN, which arithmetic never
// gives.
static const int64_t AWAITED = 0x7ff5a5c3e1d2b497;

typedef struct {
  TeguResult result;
  const TeguBody *body;
  const TeguReduction *reduction;
} Pending;

// A number of a reduction, as far as its partials have been combined.
typedef struct {
  TeguOperator op;
  TeguHostType type;
  TeguNumber value;
  bool is_paired;
  double rest; // as in gpu/render/reduce.inc
} Total;

// A launch whose partials are not combined yet.
typedef struct {
  TeguNumber *partials;
  int64_t blocks;
  int first, count; // its totals
  bool has_rests;
} Sender;

static Pending pending[MOST_PENDING];
static Sender senders[MOST_PENDING];
static Total *totals;
static int pending_count, sender_count, total_count, total_capacity;
static TeguNumber *mailbox; // pinned, and AWAITED beyond the part in use
static int64_t mailbox_used, mailbox_size;
static uint64_t *failure; // pinned

bool tegu_results_have_room(const TeguBody *body) {
  if (body->reduction_count > MOST_PENDING)
    tegu_fatal_at(body->file, body->line, "a loop can have at most %d reductions", MOST_PENDING);
  return pending_count + body->reduction_count <= MOST_PENDING;
}

int tegu_results_expect(const TeguTraits *traits, const TeguResult *results) {
  const TeguBody *body = traits->body;
  if (total_count + traits->result_count > total_capacity) {
    total_capacity = 2 * (total_count + traits->result_count);
    totals = tegu_reallocate(totals, (size_t)total_capacity, sizeof *totals);
  }
  for (int n = 0; n < body->reduction_count; n++) {
    pending[pending_count++] = (Pending){results[n], body, &body->reductions[n]};
    for (int left = tegu_numbers_in(body->reductions[n].count); left > 0; left--)
      totals[total_count++] = (Total){.op = body->reductions[n].op,
                                      .type = results[n].type,
                                      .is_paired = tegu_is_paired(&body->reductions[n])};
  }
  return total_count - traits->result_count;
}

void tegu_check_assertions(void) {
  uint64_t code = failure ? __atomic_exchange_n(failure, 0, __ATOMIC_ACQUIRE) : 0;
  if (!code || tegu_is_failing())
    return;
  const TeguBody *body = tegu_step_with_id(code >> 32)->bodies[code >> 16 & 0xffff]->body;
  const TeguAssertion *assertion = &body->assertions[(code & 0xffff) - 1];
  tegu_fatal_at(assertion->file, assertion->line, "assertion `%s' failed in the loop at %s:%d",
                assertion->condition, body->file, body->line);
}

// Polling memory is twice as quick as asking the driver. That is asked only to learn of faults, and
// in case an integer happens to equal the mark. This assumes that a kernel's aligned store of 8
// bytes arrives whole: half a result would not equal the mark, and would be taken for all of it.
// `tegu selftest` checks that, and TEGU_POLL=0 does without it.
static TeguNumber receive(TeguNumber *partial) {
  for (unsigned spins = 1; __atomic_load_n(&partial->integer, __ATOMIC_ACQUIRE) == AWAITED; spins++)
    if (spins % SPINS_PER_CHECK == 0) {
      if (tegu_device_is_idle())
        break;
      sched_yield();
    }
  return *partial;
}

static void add_up(Total *total, double term, double rest) {
  const double before = total->value.real, after = before + term;
  total->value.real = after;
  if (!isfinite(after)) // a program may trap the difference of two infinities
    return;
  const double taken = after - before;
  total->rest += rest + ((before - (after - taken)) + (term - taken));
}

// A rest that is not needed is received too, so that none lands in the mailbox later.
static void combine_partials(const Sender *sender) {
  Total *const first = totals + sender->first, *const end = first + sender->count;
  TeguNumber *partial = sender->partials;
  for (int64_t block = 0; block < sender->blocks; block++) {
    for (Total *total = first; total < end; total++, partial++) {
      const TeguNumber value = receive(partial);
      const double rest = sender->has_rests ? receive(partial + sender->count).real : 0;
      if (total->is_paired)
        add_up(total, value.real, rest);
      else
        total->value =
            block ? tegu_host_combine(total->op, total->type, total->value, value) : value;
    }
    partial += sender->has_rests ? sender->count : 0;
  }
  for (Total *total = first; total < end; total++)
    if (total->is_paired && isfinite(total->rest))
      total->value.real += total->rest;
}

static void mark_awaited(int64_t count) {
  for (int64_t n = 0; n < count; n++)
    mailbox[n].integer = AWAITED;
}

static void empty_mailbox(void) {
  if (sender_count && !tegu_device()->polls)
    tegu_device_wait();
  for (int n = 0; n < sender_count; n++)
    combine_partials(&senders[n]);
  mark_awaited(mailbox_used);
  sender_count = 0;
  mailbox_used = 0;
}

static TeguNumber *reserve_partials(int64_t count) {
  if (mailbox_used + count > mailbox_size) {
    int64_t wanted = mailbox_used + count + FEWEST_NUMBERS;
    tegu_device_wait();
    empty_mailbox();
    if (mailbox)
      tegu_device_release_pinned(mailbox);
    mailbox = tegu_device_allocate_pinned((size_t)wanted * sizeof *mailbox);
    mark_awaited(mailbox_size = wanted);
  }
  mailbox_used += count;
  return mailbox + mailbox_used - count;
}

TeguReport tegu_results_report(const TeguStep *step, const TeguOp *ops, int64_t blocks) {
  if (!failure) {
    failure = tegu_device_allocate_pinned(sizeof *failure);
    *failure = 0;
  }
  TeguReport report = {.failure = failure, .step = step->id};
  if (!step->result_count)
    return report;
  while (!ops->traits->result_count)
    ops++;
  report.partials = reserve_partials(blocks * tegu_partials_per_block(step));
  senders[sender_count++] = (Sender){report.partials, blocks, ops->first_result, step->result_count,
                                     tegu_has_rests(step)};
  return report;
}

// An extremum starts from the variable's value, which a single-precision kernel has rounded. If it
// comes back as it went, no cell has changed it.
static bool is_unchanged(const Total *total, TeguNumber earlier) {
  return total->type == TEGU_HOST_DOUBLE && tegu_real_size == sizeof(float) &&
         (total->op == TEGU_MIN || total->op == TEGU_MAX) &&
         total->value.real == (float)earlier.real;
}

static void fold(void *variable, int index, const Total *total) {
  TeguNumber earlier = tegu_host_load(variable, total->type, index);
  if (!is_unchanged(total, earlier))
    tegu_host_store(variable, total->type, index,
                    tegu_host_combine(total->op, total->type, earlier, total->value));
}

static void notice_first_nan(const TeguBody *body) {
  static bool said;
  if (!said)
    tegu_notice("%s:%d: a reduction met a NaN. TEGU_CHECK=1 finds where it first appears%s",
                body->file, body->line, tegu_precision_advice(tegu_real_size));
  said = true;
}

static void fold_pending(void) {
  const Total *total = totals;
  for (const Pending *at = pending; at < pending + pending_count; at++)
    for (int n = 0; n < tegu_numbers_in(at->reduction->count); n++, total++) {
      if (at->reduction->type == TEGU_REAL && isnan(total->value.real))
        notice_first_nan(at->body);
      fold(at->result.address, n, total);
    }
  pending_count = total_count = 0;
}

bool tegu_results_are_expected(void) {
  return pending_count > 0;
}

void tegu_results_deliver(void) {
  empty_mailbox();
  tegu_check_assertions();
  fold_pending();
}

bool tegu_result_is_pending(const void *address, size_t bytes) {
  for (const Pending *at = pending; at < pending + pending_count; at++) {
    uintptr_t first = (uintptr_t)at->result.address;
    size_t length = tegu_numbers_in(at->reduction->count) * tegu_host_size(at->result.type);
    if (first < (uintptr_t)address + bytes && (uintptr_t)address < first + length)
      return true;
  }
  return false;
}

void tegu_wait_for_kernels(void) {
  if (failure) // something has been launched
    tegu_device_wait();
  tegu_check_assertions();
}
