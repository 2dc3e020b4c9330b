// tegu check --run: takes a few steps of a built program, away from the user's files.
#ifndef TEGU_CLI_TRIAL_H
#define TEGU_CLI_TRIAL_H

#include "ast/source/includes.h"

typedef struct {
  int steps;
  char *const *arguments; // the program's, ended by NULL
} Trial;

// Prints what the run measured, or why it failed. Returns whether it succeeded.
bool run_trial(const Trial *trial, const char *executable, const Expansion *program);

#endif
