// A recipe checks that a loop's structure is still the one that it was specialised for, and gathers
// the loop's fields and uniforms. It is a straight list of steps over a file of registers.
#ifndef TEGU_GPU_SPECIALISE_RECIPE_H
#define TEGU_GPU_SPECIALISE_RECIPE_H

#include "gpu/specialise/draft.h"

typedef struct Recipe Recipe;

// It points `binding` at the fields, levels and numbers that it will fill in.
Recipe *tegu_recipe_new(const Draft *draft, TeguBinding *binding);
// False if a guard fails.
bool tegu_recipe_run(Recipe *recipe, const TeguNumber inputs[INPUT_COUNT]);

// These two are about its last run, as tegu_binding_reads() and tegu_binding_holds() say.
bool tegu_recipe_reads(const Recipe *recipe, uintptr_t start, size_t bytes);
bool tegu_recipe_holds(const Recipe *recipe);

#endif
