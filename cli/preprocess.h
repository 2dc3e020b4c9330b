// Runs the C preprocessor on a program whose includes are resolved.
#ifndef TEGU_CLI_PREPROCESS_H
#define TEGU_CLI_PREPROCESS_H

#include "ast/translate.h"
#include "base/text.h"
#include "cli/options.h"

typedef struct {
  TeguText text; // empty after a failure
  int errors;    // reported, but no obstacle to translating the text
} Preprocessed;

// The compiler and the flags that every one of its steps takes. Release the result.
StringList compiler_command(const Options *options);

// Adds the flags of `#pragma autolink` to `options`. The caller frees `text.chars`.
Preprocessed preprocess(Options *options, const Expansion *program, const TranslateOptions *target);

// The same text, or NULL, without a word about the program's mistakes. The caller frees it.
char *preprocess_quietly(const Options *options, const Expansion *program,
                         const TranslateOptions *target);

#endif
