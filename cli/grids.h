// Which grid a program runs on.
#ifndef TEGU_CLI_GRIDS_H
#define TEGU_CLI_GRIDS_H

#include "ast/translate.h"
#include "cli/options.h"

// Fills `target` from the command line and the scan of the program, or reports an unknown grid.
bool choose_target(const Options *options, const Expansion *program, TranslateOptions *target);

#endif
