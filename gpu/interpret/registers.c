// A linear scan: a value holds its registers from its first mention to its last.
#include "gpu/interpret/registers.h"

#include "base/report.h"
#include "gpu/interpret/job.h"

#include <stdlib.h>

enum { FIELDS = 5 };

typedef struct {
  int first, last;  // instructions; `last` is 0 unless the part names it, and else one too high
  int count, place; // of its registers
  bool is_variable; // several paths may assign it
} Life;

typedef struct {
  TeguInstruction *code;
  int start, end;
  Life *lives; // by the register that the code gives it
  int life_count;
  int busy_until[TEGU_REGISTER_COUNT];
} Scan;

static unsigned short *field_of(TeguInstruction *it, int n) {
  return (unsigned short *[]){&it->a, &it->b, &it->c, &it->d, &it->to}[n];
}

static bool is_jump(const TeguInstruction *it) {
  return it->op == TEGU_DO_JUMP || it->op == TEGU_DO_JUMP_UNLESS;
}

static void find_lives(Scan *scan) {
  for (int at = scan->start; at < scan->end; at++) {
    TeguInstruction *it = &scan->code[at];
    for (int n = 0; n < FIELDS; n++) {
      Life *life = &scan->lives[*field_of(it, n)];
      if (!life->last)
        life->first = at, life->count = 1;
      life->last = at + 1;
    }
    if (it->op == TEGU_DO_DECLARE)
      scan->lives[it->to].count = it->number;
    scan->lives[it->to].is_variable |= it->op == TEGU_DO_MOVE;
  }
}

// A body's text starts its variables as zero, and a path may read one before any assigns it.
static bool may_be_read_unset(const Scan *scan, int variable) {
  bool *is_unset = tegu_allocate((size_t)scan->end + 1, sizeof *is_unset), found = false;
  is_unset[scan->start] = true;
  for (int at = scan->start; at < scan->lives[variable].last && !found; at++) {
    TeguInstruction *it = &scan->code[at];
    const bool assigns = it->op == TEGU_DO_MOVE && it->to == variable;
    for (int n = 0; n < FIELDS - assigns; n++)
      found |= is_unset[at] && *field_of(it, n) == variable;
    is_unset[at + 1] |= is_unset[at] && !assigns && it->op != TEGU_DO_JUMP;
    if (is_jump(it))
      is_unset[it->number] |= is_unset[at];
  }
  free(is_unset);
  return found;
}

// What enters a loop is needed again in its next turn.
static void stretch_over_loops(Scan *scan) {
  for (int at = scan->start; at < scan->end; at++) {
    const int head = scan->code[at].number;
    for (int n = 1; is_jump(&scan->code[at]) && head <= at && n < scan->life_count; n++) {
      Life *life = &scan->lives[n];
      if (life->first < head && life->last > head && life->last <= at)
        life->last = at + 1;
    }
  }
}

// An instruction reads all its operands before it writes, so its result may take their place.
static bool place(Scan *scan, Life *life) {
  for (int first = 1, free_count = 0; first + free_count < TEGU_REGISTER_COUNT;) {
    if (scan->busy_until[first + free_count] > life->first + 1) {
      first += free_count + 1, free_count = 0;
    } else if (++free_count >= life->count) {
      life->place = first;
      while (free_count--)
        scan->busy_until[first + free_count] = life->last;
      return true;
    }
  }
  return false;
}

// The totals are named at the start of the code, and hold the first registers in all parts.
static int place_totals(Scan *scan, const TeguBody *body) {
  int next = 1;
  for (int n = 0; n < body->reduction_count; n++) {
    scan->lives[scan->code[n].to].place = next;
    for (int left = tegu_numbers_in(body->reductions[n].count); left > 0; left--)
      scan->busy_until[next++] = scan->end + 2;
  }
  return next;
}

static int place_all(Scan *scan, const TeguBody *body) {
  int cleared = place_totals(scan, body);
  for (int n = 1; n < scan->life_count; n++)
    if (scan->lives[n].is_variable && may_be_read_unset(scan, n))
      scan->lives[n].first = -1;
  stretch_over_loops(scan);
  for (Life *life = scan->lives + 1; life < scan->lives + scan->life_count; life++)
    if (life->first < 0 && (!place(scan, life) || life->place != cleared++))
      return 0;
  for (int at = scan->start; at < scan->end; at++)
    for (int n = 0; n < FIELDS; n++) {
      unsigned short *name = field_of(&scan->code[at], n);
      if (*name && !scan->lives[*name].place && !place(scan, &scan->lives[*name]))
        return 0;
      *name = (unsigned short)scan->lives[*name].place;
    }
  return cleared;
}

int tegu_allocate_registers(TeguInstruction *code, int start, int end, const TeguTraits *traits) {
  Scan scan = {.code = code, .start = start, .end = end};
  scan.life_count = 1 + traits->body->reduction_count;
  for (int at = start; at < end; at++)
    for (int n = 0; n < FIELDS; n++)
      if (*field_of(&code[at], n) >= scan.life_count)
        scan.life_count = *field_of(&code[at], n) + 1;
  scan.lives = tegu_allocate((size_t)scan.life_count, sizeof *scan.lives);
  find_lives(&scan);
  const int cleared = place_all(&scan, traits->body);
  free(scan.lives);
  return cleared;
}
