// Drawing calls as text, for load(). They are written as in a program, but with plain values.
#ifndef TEGU_GRID_VIEW_SCRIPT_H
#define TEGU_GRID_VIEW_SCRIPT_H

#include "grid/handles.h"

#include <stdio.h>

enum { TEGU_MOST_ARGUMENTS = 32 };

typedef struct {
  const char *name; // NULL if it has none
  const char *text; // a string or a word, or NULL for numbers
  double numbers[4];
  float floats[4];
  bool used;
} TeguArgument;

typedef struct {
  const char *path; // for messages; may be NULL
  char *source, *words;
  const char *at;
  char *free_word;
  bool failed;
  // The present call.
  const char *call;
  int line, argument_count;
  TeguArgument arguments[TEGU_MOST_ARGUMENTS];
} TeguScript;

// From the file at `path`, or else the stream, or else `length` characters of `text`.
void tegu_script_open(TeguScript *script, const char *path, FILE *stream, const char *text,
                      size_t length);
// Complains of the arguments that nobody asked for, and reads the next call. False at the end, or
// after a complaint.
bool tegu_script_next(TeguScript *script);
// Returns whether all went well.
bool tegu_script_close(TeguScript *script);

// The argument of that name, or the one at `place` if it has no name; else `otherwise`, or zeros.
const char *tegu_script_text(TeguScript *script, const char *name, int place,
                             const char *otherwise);
double tegu_script_number(TeguScript *script, const char *name, int place, double otherwise);
float *tegu_script_floats(TeguScript *script, const char *name, float *otherwise);
coord tegu_script_coord(TeguScript *script, const char *name);

#endif
