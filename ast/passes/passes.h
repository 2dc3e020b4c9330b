// What is done to the whole tree between parsing and printing.
#ifndef TEGU_AST_PASSES_PASSES_H
#define TEGU_AST_PASSES_PASSES_H

#include "ast/tree/ast.h"

// Reports reductions that would give another result on a device, on threads or on ranks.
void check_reductions(Unit *unit);

void warn_of_hazards(Unit *unit);

// Declares `_k` in the loops that use it.
void number_points(Unit *unit);

// ---- What the passes below must know, since a program need not name all that it uses

// Sets Usage.escapes, and what Unit says of fields.
void find_exposed(Unit *unit);
// An array within a struct or another array, which stands for its address.
bool is_inner_array(const Node *node);

// Sets Usage.effects and Unit.callbacks, to sums of these.
enum { SEES_ALL_FIELDS = 1, LEAVES_BY_JUMP = 2 };
void find_effects(Unit *unit);
unsigned node_effects(const Unit *unit, const Node *node); // not those of its children
bool is_landing(const Node *node);                         // it names setjmp() or its kin
bool has_own_cleanup(const Node *node); // a declaration whose function runs at its block's end

// ---- Rearrangements. With TranslateOptions.as_written they do only what the program needs.

// Gives each grid loop its own copy of the outer variables that are only scratch space, and sets
// Loop.changes_outer for the others.
void privatise_scratch(Unit *unit);

// Gives up the values of each local field after its last use, so that they need not be stored.
void discard_early(Unit *unit);

// Waits for each reduction as late as the program allows, so that later loops can join its kernel.
void sink_waits(Unit *unit);

#endif
