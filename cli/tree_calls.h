// Whether a program needs an adaptive tree, from the words in its own files.
#ifndef TEGU_CLI_TREE_CALLS_H
#define TEGU_CLI_TREE_CALLS_H

#include "ast/source/includes.h"

typedef struct {
  bool changes_mesh; // it calls adapt_wavelet(), refine(), mask() or their kin
  bool names_tree;   // it uses a loop or a type that only trees have
  bool restores, runs;
} TreeCalls;

// Looks at the user's files as they are written, so comments and false branches count too. If this
// finds nothing, the next function need not be asked.
TreeCalls find_possible_tree_calls(const Expansion *program);
// Looks at those parts of the preprocessed text that come from the user's files.
TreeCalls find_tree_calls(const Expansion *program, const char *preprocessed);

// The path of the user's file that a line marker names from `name` on, or NULL.
const char *marked_user_file(const Expansion *program, const char *name);

#endif
