// How a job ends, whether its ranks finish or one of them fails.
#include "base/report.h"
#include "grid/ranks/world.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { SECONDS_TO_FLUSH = 5, SECONDS_TO_ABORT = 30 };

static volatile sig_atomic_t exit_status;
static MPI_Comm leaving; // a barrier here matches nothing that a rank still at work may wait in

static bool is_finalized(void) {
  int finalized = 0;
  MPI_Finalized(&finalized);
  return finalized;
}

static void exit_now(int signal_number) {
  (void)signal_number;
  _exit(exit_status);
}

// Launchers also end a job when one of its ranks has gone.
static void exit_within(unsigned seconds, int status) {
  exit_status = status;
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_now}, NULL);
  alarm(seconds);
}

// A stream may never drain, as when a plotter has stopped reading. Rank 0 may be about to print the
// reason for an error that all ranks have met.
static void end_all_ranks(int status) {
  if (is_finalized())
    return;
  if (!tegu_is_failing())
    tegu_notice("rank %d exits with status %d, which ends the job", tegu_rank, status);
  exit_within(SECONDS_TO_FLUSH, status);
  fflush(stdout); // first, or a stream that blocks would keep it back
  fflush(NULL);
  exit_within(SECONDS_TO_ABORT, status);
  if (tegu_rank > 0)
    usleep(300000);
  MPI_Abort(MPI_COMM_WORLD, status);
}

// Open MPI's mpirun may crash or hang if a rank aborts while others wait in MPI_Finalize. So none
// goes on with that until all have called it.
static int leave_together(MPI_Comm self, int key, void *value, void *state) {
  (void)self, (void)key, (void)value, (void)state;
  tegu_world_leave();
  return MPI_Barrier(leaving);
}

// MPI_Finalize starts by deleting this attribute, even if it is the program that calls it.
void tegu_world_end_together(void) {
  int key = 0;
  MPI_Comm_dup(MPI_COMM_WORLD, &leaving);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, leave_together, &key, NULL);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  tegu_on_failure(end_all_ranks);
}

void tegu_ranks_stop(void) {
  if (!is_finalized())
    MPI_Finalize();
}
