// The start and the end of a program.
#include "gpu/profile.h"
#include "grid/checks.h"
#include "grid/io/watched.h"
#include "grid/ranks.h"
#include "grid/run/progress.h"
#include "grid/run/trial.h"
#include "grid/streams.h"
#include "grid/trees.h"

#include <stdlib.h>
#include <string.h>

TeguProgram tegu_program;

typedef void (*Action)(void);
static Action *final_actions;
static size_t final_action_count;

bool tegu_switch_is_on(const char *variable, bool otherwise) {
  const char *value = getenv(variable);
  if (!value || !*value)
    return otherwise;
  if (strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
    tegu_fatal("%s is '%s'; set it to 0 or 1", variable, value);
  return *value == '1';
}

void tegu_at_finish(void (*action)(void)) {
  final_actions = tegu_reallocate(final_actions, final_action_count + 1, sizeof *final_actions);
  final_actions[final_action_count++] = action;
}

static void run_final_actions(void) {
  size_t count = final_action_count;
  final_action_count = 0;
  for (size_t i = 0; i < count; i++)
    final_actions[i]();
}

static void finish(void) {
  tegu_traps_suspend();
  tegu_progress_erase();
  if (!tegu_is_failing()) {
    run_final_actions();
    if (tegu_program.device)
      tegu_synchronize(); // a queued loop may hold an assertion
  }
  tegu_unwatch_streams();
  tegu_close_pipes();
}

void tegu_assertion_failed(const char *file, int line, const char *condition) {
  tegu_fatal_at(file, line, "assertion '%s' failed", condition);
}

static void start_specialiser(void) {
  TeguGridFacts facts = {.dimension = tegu_program.dimensions,
                         .ghosts = tegu_program.ghosts,
                         .real_size = tegu_program.real_size,
                         .device = tegu_program.device,
                         .first_word = tegu_mesh->is_tree ? TEGU_FIRST_WORD_FIELD : 0,
                         .first_constant = TEGU_MAX_FIELDS,
                         .rank = &tegu_rank,
                         .constants = tegu_constants};
  if (tegu_program.layered) {
    facts.blocks = &tegu_fields[0].block;
    facts.block_stride = sizeof tegu_fields[0];
    facts.layer = tegu_program.layer;
  }
  tegu_specialise_start(&facts);
}

void tegu_start(const TeguProgram *program) {
  tegu_program = *program;
  tegu_mesh = program->mesh;
  tegu_ranks_start();
  tegu_at_exit(tegu_ranks_stop); // handlers run last to first
  tegu_profile_start(program->profile);
  tegu_engine_start(program->real_size, program->device);
  tegu_at_exit(finish);
  tegu_watch_stream(stdout, "the standard output");
  tegu_watch_stream(stderr, "the standard error");
  start_specialiser();
  tegu_mesh->start();
  tegu_fields_start();
  tegu_progress_start();
  tegu_trial_start();
  tegu_checking = tegu_switch_is_on("TEGU_CHECK", false);
  if (program->uniform_level >= 0 && tegu_rank == 0)
    tegu_notice("the grid is uniform at level %d, whatever N is: adapt_wavelet(), refine() and "
                "unrefine() change nothing",
                program->uniform_level);
  tegu_traps_start();
}
