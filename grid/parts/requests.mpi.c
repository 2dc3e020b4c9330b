// refine_cell() and coarsen_cell() on several ranks. One rank cannot change the mesh alone, so a
// call only marks its cell. The marks take effect together, at the next of the mpi_boundary_ calls
// that a program makes between the stages of its adaptation.
#include "grid/parts/parts.h"

#include <stdlib.h>

static const char RULE[] =
    "On several ranks, call mpi_boundary_refine() after a walk that splits cells, and "
    "mpi_boundary_coarsen() after each level that merges: the mesh changes there";

// What this rank has asked for since the last change.
static struct {
  int mark, level, flag; // the mark is 0 if there is nothing
  scalar *list;
  int last_split; // a cell
} asked;

int tegu_forced_flag;
bool tegu_cuts_are_held;

static bool is_list(const scalar *list) {
  const size_t length = tegu_list_length(list, sizeof *list);
  return length == tegu_list_length(asked.list, sizeof *list) &&
         (length == 0 || memcmp(list, asked.list, length * sizeof *list) == 0);
}

void tegu_parts_request(Point point, const scalar *list, int mark, int flag) {
  if (!tegu_is_own(point))
    return;
  const int level = mark == TEGU_UNWANTED ? point.level : 0;
  if (!asked.mark) {
    const size_t length = tegu_list_length(list, sizeof *list);
    asked.list = tegu_reallocate(asked.list, length + 1, sizeof *list);
    for (size_t n = 0; n <= length; n++)
      asked.list[n].i = n < length ? list[n].i : -1;
    asked.mark = mark, asked.level = level, asked.flag = flag;
  }
  if (mark != asked.mark || level != asked.level || flag != asked.flag || !is_list(list))
    tegu_fatal("%s() is called while changes of another kind, level or list are waiting. %s",
               mark == TEGU_UNWANTED ? "coarsen_cell" : "refine_cell", RULE);
  *tegu_word_address(point, TEGU_MARK) = mark;
  asked.last_split = mark == TEGU_TOO_COARSE ? tegu_cell_at(point) : 0;
}

void tegu_require_no_requests(const TeguLoop *loop) {
  if (asked.mark)
    tegu_fatal_at(loop->file, loop->line, "this loop starts while changes are waiting. %s", RULE);
}

void tegu_check_descent(const TeguWalk *walk) {
  if (asked.mark && walk->started && walk->descend && !walk->rising &&
      tegu_cell_at(walk->point) == asked.last_split)
    tegu_fatal("a walk goes on to the children of a cell that refine_cell() has only marked. %s",
               RULE);
}

// A rank that has asked for nothing learns the list and the flag from the others.
scalar *tegu_parts_take_requests(void) {
  int facts[] = {asked.mark, asked.mark ? asked.flag : 0,
                 asked.mark ? (int)tegu_list_length(asked.list, sizeof(scalar)) : 0};
  tegu_ranks_all_reduce(facts, 3, TEGU_HOST_INT, TEGU_MAX);
  if (!facts[0])
    return NULL;
  scalar *list = tegu_allocate((size_t)facts[2] + 1, sizeof *list);
  for (int n = 0; n <= facts[2]; n++)
    list[n].i = asked.mark && n < facts[2] ? asked.list[n].i : -1;
  tegu_ranks_all_reduce(list, facts[2], TEGU_HOST_INT, TEGU_MAX);
  tegu_forced_flag = facts[1] & TEGU_FLAGS;
  tegu_cuts_are_held = true;
  asked.mark = 0;
  return list;
}

void tegu_parts_end_requests(void) {
  tegu_forced_flag = 0;
  tegu_cuts_are_held = false;
}
