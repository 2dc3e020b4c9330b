// The steps of qcc that `tegu check` shares.
#ifndef TEGU_CLI_CC_H
#define TEGU_CLI_CC_H

#include "cli/preprocess.h"

// Translates `source` and hands the result to the C compiler. Reports all errors that it meets.
bool compile_preprocessed(const Options *options, TranslateOptions target, const TeguText *source);

#endif
