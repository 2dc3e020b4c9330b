// Without MPI there is one rank, and it has every cell.
#include "grid/ranks.h"
#include "grid/uniform/levels.h"

int tegu_rank = 0, tegu_rank_count = 1;
bool tegu_ranks_wrote_alone;

void tegu_ranks_start(void) {}

void tegu_ranks_stop(void) {}

void tegu_ranks_split(int depth, TeguBox boxes[]) {
  for (int level = 0; level <= depth; level++) {
    const int *cells = tegu_levels[level].cells;
    boxes[level] = tegu_levels[level].own = (TeguBox){.high = {cells[0], cells[1], cells[2]}};
  }
}

TeguBox tegu_ranks_share(int level) {
  return tegu_levels[level].own;
}

void tegu_ranks_adopt(TeguBuffer *buffer, int level) {
  (void)buffer, (void)level;
}

void tegu_ranks_changed(TeguBuffer *buffer) {
  (void)buffer;
}

void tegu_ranks_meet(const char *what) {
  (void)what;
}

void tegu_ranks_before_refresh(const TeguBinding *binding) {
  (void)binding;
}

void tegu_ranks_note_writes(const TeguBinding *binding) {
  (void)binding;
}

void tegu_ranks_enqueue(const TeguBinding *binding, int level, const TeguRun *run) {
  (void)binding, (void)level;
  tegu_enqueue(run);
}

void tegu_ranks_before_fill(TeguBuffer *buffer) {
  (void)buffer;
}

void tegu_ranks_request(TeguBuffer *buffer, int level, TeguAnchor anchor, const int low[3],
                        const int high[3]) {
  (void)buffer, (void)level, (void)anchor, (void)low, (void)high;
}

void tegu_ranks_exchange(void) {}

void tegu_ranks_before_host_read(TeguBuffer *buffer) {
  (void)buffer;
}

void tegu_ranks_wrap(TeguBuffer *buffer, int level, int axis) {
  (void)level;
  tegu_buffer_wrap(buffer, axis);
}

void tegu_ranks_reduce_begin(const TeguReduced *reduced, int count, int level) {
  (void)reduced, (void)count, (void)level;
}

void tegu_ranks_reduce_end(const TeguReduced *reduced, int count, int level) {
  (void)reduced, (void)count, (void)level;
}

void tegu_ranks_all_reduce(void *values, int count, TeguHostType type, TeguOperator op) {
  (void)values, (void)count, (void)type, (void)op;
}
