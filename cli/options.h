// The command line of qcc.
#ifndef TEGU_CLI_OPTIONS_H
#define TEGU_CLI_OPTIONS_H

#include "ast/source/includes.h"

// Strings outside the lists are borrowed from argv.
typedef struct {
  const char *source; // the first .c file, which is Basilisk C
  const char *output;
  const char *grid;
  const char *dependency_file; // -MF
  int uniform_level;           // negative without -uniform=
  int dimension, ghosts;       // from -D, or 0
  bool layers, mpi, openmp, single_precision, double_precision;
  bool autolink, events, progress, no_view, source_only, dependencies, no_link, has_standard;
  bool as_written;
  bool has_view;   // the program includes view.h
  bool other_code; // more sources, objects or archives are linked
  bool check;

  char *home;
  IncludePaths paths;
  StringList compiler; // $CC99
  StringList flags;    // for the preprocessor and the compiler
  StringList macros;   // -D, -U, -include...: for the preprocessor alone
  StringList link;     // inputs, libraries and the linker's flags, in their order
} Options;

// Reads a command line, acts on it unless it has a mistake, and returns the exit status.
int with_options(int argc, char **argv, bool (*act)(Options *options));
void options_add_link(Options *options, const char *word);
// For a program with view.h, whose Makefile may name the OpenGL that Basilisk needs.
void options_drop_opengl(Options *options);

#endif
