// The translator: preprocessed Basilisk C in, host C out. It keeps no state between calls, never
// exits, and opens no file except to quote a source line in a message.
#ifndef TEGU_AST_TRANSLATE_H
#define TEGU_AST_TRANSLATE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  int dimension; // 1, 2 or 3
  bool multigrid, layers;
  bool tree;   // an adaptive one, which is a multigrid too
  bool device; // a hip/, cuda/ or gpu/ grid
  bool single_precision;
  bool openmp, mpi;
  // Nothing else that is linked calls into this file, so unused functions of headers are left out.
  bool whole_program;
  bool uniform; // -uniform=LEVEL was given: tree calls are no error
  bool no_view;
  bool as_written;   // -as-written: no private copies, early releases or late waits
  bool check;        // `tegu check`: also report the loops that will run on the host, and why
  bool quote_source; // messages show the source line, read from the file that they name
} TranslateOptions;

typedef struct {
  // C for the system compiler, with #line; NULL after an error. System headers are already
  // expanded in it, so it needs no include path.
  char *code;
  size_t length;
  char *messages; // errors and warnings, as whole lines for stderr; never NULL
} Translation;

// `source` is what `cc -E` wrote, line markers included, and need not be terminated.
Translation translate(const char *source, size_t length, const TranslateOptions *options);
void translation_free(Translation *translation);

#endif
