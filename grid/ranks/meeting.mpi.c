// Before a step of communication, each rank tells the next one which step that is. If any two ranks
// are at different steps, then so are two that follow each other, and one of those says so. Without
// this the job would hang, end in MPI's own errors, or combine numbers that do not belong together.
#include "base/report.h"
#include "grid/events.h"
#include "grid/ranks.h"
#include "grid/ranks/world.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
  uint64_t signature; // 0 for the end of the program
  char what[56], event[64];
} Announcement;

static int previous_rank(void) {
  return (tegu_rank + tegu_rank_count - 1) % tegu_rank_count;
}

static Announcement pass_on(const Announcement *own) {
  Announcement heard;
  MPI_Sendrecv(own, sizeof *own, MPI_BYTE, (tegu_rank + 1) % tegu_rank_count, TEGU_TAG_MEETING,
               &heard, sizeof heard, MPI_BYTE, previous_rank(), TEGU_TAG_MEETING, tegu_world,
               MPI_STATUS_IGNORE);
  return heard;
}

static void require_allowed_thread(const char *what) {
  int is_main = 1;
  if (tegu_thread_support < MPI_THREAD_SERIALIZED)
    MPI_Is_thread_main(&is_main);
  if (!is_main)
    tegu_fatal("%s needs MPI in a second thread, which this MPI does not grant: call it outside "
               "parallel loops, or set OMP_NUM_THREADS=1",
               what);
}

void tegu_world_meet(const char *what, uint64_t details) {
  static const char RULE[] =
      "Every rank must run the same loops, reductions and outputs, whatever pid() is";
  require_allowed_thread(what);
  Announcement own = {.signature = tegu_mix_text(details, what) | 1};
  strncpy(own.what, what, sizeof own.what - 1);
  if (tegu_running_event)
    strncpy(own.event, tegu_running_event->name, sizeof own.event - 1);
  const Announcement heard = pass_on(&own);
  if (heard.signature == own.signature)
    return;
  char message[512];
  if (heard.signature == 0)
    snprintf(message, sizeof message, "rank %d has ended while rank %d still needs it, for %s",
             previous_rank(), tegu_rank, what);
  else
    snprintf(message, sizeof message, "rank %d is at %s, while rank %d is at %s%s%s", tegu_rank,
             what, previous_rank(), strcmp(what, heard.what) == 0 ? "another one" : heard.what,
             heard.event[0] ? " in the event " : "", heard.event);
  if (tegu_running_event)
    tegu_fatal_at(tegu_running_event->file, tegu_running_event->line, "%s. %s", message, RULE);
  tegu_fatal("%s. %s", message, RULE);
}

void tegu_ranks_meet(const char *what) {
  if (tegu_rank_count > 1)
    tegu_world_meet(what, 0);
}

// A rank that is not leaving reports the fault, and ends this one's wait.
void tegu_world_leave(void) {
  Announcement heard = pass_on(&(Announcement){0});
  while (heard.signature != 0)
    MPI_Recv(&heard, sizeof heard, MPI_BYTE, previous_rank(), TEGU_TAG_MEETING, tegu_world,
             MPI_STATUS_IGNORE);
}

int tegu_world_count(size_t count) {
  if (count > INT_MAX)
    tegu_fatal("a message of %zu items between ranks is more than MPI can count; use more ranks",
               count);
  return (int)count;
}
