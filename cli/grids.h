// Which grid and precision a program gets.
#ifndef TEGU_CLI_GRIDS_H
#define TEGU_CLI_GRIDS_H

#include "ast/translate.h"
#include "cli/options.h"

// Reports a grid that does not exist, and returns false. `reason` gets a clause that says why the
// program has this grid.
bool choose_target(const Options *options, const Expansion *program, TranslateOptions *target,
                   const char **reason);

#endif
