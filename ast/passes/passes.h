// What is done to the whole tree between parsing and printing.
#ifndef TEGU_AST_PASSES_PASSES_H
#define TEGU_AST_PASSES_PASSES_H

#include "ast/tree/ast.h"

// Reports reductions that would give another result on a device, on threads or on ranks.
void check_reductions(Unit *unit);

void warn_of_hazards(Unit *unit);

// Gives each grid loop its own copy of the outer variables that are only scratch space, and sets
// Loop.changes_outer for the others.
void privatise_scratch(Unit *unit);

// Gives up the values of each local field after its last use, so that they need not be stored.
void discard_early(Unit *unit);

// Waits for each reduction as late as the program allows, so that later loops can join its kernel.
void sink_waits(Unit *unit);

#endif
