// Reductions across ranks. All variables of a loop go in one message, and are combined by an
// operation of our own, since MPI_MIN and MPI_MAX may drop a NaN.
#include "base/report.h"
#include "gpu/profile.h"
#include "grid/ranks.h"
#include "grid/ranks/world.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  TeguNumber number;
  TeguOperator op;
  TeguHostType type;
} Term;

static void combine(void *inputs, void *results, int *count, MPI_Datatype *type) {
  (void)type;
  const Term *input = inputs;
  for (Term *term = results; term < (Term *)results + *count; term++, input++)
    term->number = tegu_host_combine(term->op, term->type, input->number, term->number);
}

static void combine_across_ranks(Term *terms, size_t count) {
  static MPI_Datatype type;
  static MPI_Op operation;
  static bool defined;
  if (!defined) {
    MPI_Type_contiguous(sizeof(Term), MPI_BYTE, &type);
    MPI_Type_commit(&type);
    MPI_Op_create(combine, true, &operation);
    defined = true;
  }
  tegu_stats.all_reductions++;
  uint64_t details = 0;
  for (size_t n = 0; n < count; n++)
    details = tegu_mix(tegu_mix(details, terms[n].op), terms[n].type);
  tegu_world_meet("a reduction", details);
  MPI_Allreduce(MPI_IN_PLACE, terms, tegu_world_count(count), type, operation, tegu_world);
}

static int length_of(const TeguReduced *variable) {
  return variable->count > 0 ? variable->count : 1;
}

static void reduce(const TeguReduced *variables, int count) {
  size_t total = 0;
  for (int n = 0; n < count; n++)
    total += (size_t)length_of(&variables[n]);
  Term *terms = tegu_allocate(total, sizeof *terms), *term = terms;
  for (const TeguReduced *variable = variables; variable < variables + count; variable++)
    for (int i = 0; i < length_of(variable); i++)
      *term++ = (Term){tegu_host_load(variable->address, variable->type, i), variable->op,
                       variable->type};
  combine_across_ranks(terms, total);
  term = terms;
  for (const TeguReduced *variable = variables; variable < variables + count; variable++)
    for (int i = 0; i < length_of(variable); i++)
      tegu_host_store(variable->address, variable->type, i, term++->number);
  free(terms);
}

void tegu_ranks_all_reduce(void *values, int count, TeguHostType type, TeguOperator op) {
  if (tegu_rank_count > 1 && count > 0)
    reduce(&(TeguReduced){.address = values, .type = type, .op = op, .count = count}, 1);
}

void tegu_ranks_reduce_begin(const TeguReduced *reduced, int count, int level) {
  if (tegu_rank == 0 || level < tegu_split.shared_level)
    return;
  for (const TeguReduced *variable = reduced; variable < reduced + count; variable++)
    for (int i = 0; variable->op == TEGU_SUM && i < length_of(variable); i++)
      tegu_host_store(variable->address, variable->type, i, (TeguNumber){0});
}

// The result is not left pending: a rank that alone asked for it would be alone in a collective.
void tegu_ranks_reduce_end(const TeguReduced *reduced, int count, int level) {
  tegu_wait_for_results();
  if (level >= tegu_split.shared_level)
    reduce(reduced, count);
}
