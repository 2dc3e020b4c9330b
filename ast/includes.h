// The pass before the C preprocessor: it pastes quoted includes into one text, once each, and scans
// them for what must hold from the first line. It reads a byte-order mark and CRLF as clean text.
//
// `#line` keeps every line's origin. What the preprocessor must leave alone reaches the translator
// as a pragma on a line of its own, whose argument is a C string literal (escapes: \\, \" and \n):
//
//   @define A 1          #pragma tegu_postponed "#define A 1"       (likewise @if, @include, ...)
//   @def B(x) ... @      #pragma tegu_postponed "#define B(x) ..."  (joined into one line)
//
// The translator copies that text to its output, in place. `#pragma autolink` is left as it is.
#ifndef TEGU_AST_INCLUDES_H
#define TEGU_AST_INCLUDES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  char **items; // owned, and so is each string; NULL-terminated once anything is added
  size_t count;
} TeguStrings;

void tegu_strings_add(TeguStrings *strings, const char *text); // copies `text`
bool tegu_strings_contain(const TeguStrings *strings, const char *text);
void tegu_strings_release(TeguStrings *strings);

typedef struct {
  const char *home;    // holds Tegu's grid/ and solvers/
  TeguStrings folders; // searched after the includer's own folder and before Tegu's solvers
  TeguStrings prelude; // core headers that come before the program's first line
} TeguIncludePaths;

typedef struct {
  char *text;      // owned
  char *grid;      // owned; G of the first #include "grid/G.h" that names a grid, or NULL
  char *grid_file; // borrowed from `files`: where that line is
  int grid_line;
  int dimension;     // from "#define dimension N", or 0
  int ghosts;        // the largest "#define BGHOSTS N", or 0
  bool layers;       // whether "#define LAYERS 1" occurs
  TeguStrings files; // every file that was read
} TeguExpansion;

// Reports a file that cannot be read, and returns false. A missing header is left to the
// preprocessor, since it may lie under a false #if. Release the result in either case.
bool tegu_expand_includes(const char *path, const TeguIncludePaths *paths, TeguExpansion *result);
void tegu_expansion_release(TeguExpansion *expansion);

#endif
