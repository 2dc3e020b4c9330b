// The steps of qcc that `tegu check` shares.
#ifndef TEGU_CLI_CC_H
#define TEGU_CLI_CC_H

#include "cli/options.h"

// Translates `program` and hands the result to the C compiler. Reports all errors that it meets.
bool compile_program(Options *options, const Expansion *program);

#endif
