// The pass before the C preprocessor. It finds the files that a program includes with quotes, and
// scans them for what must hold from the first line. Each file is rewritten for the preprocessor:
//
// - a byte-order mark and CRLF go, and `#line` keeps its name;
// - a guard makes it count once, and its includes name the rewritten files, as "tegu-INDEX.h";
// - `@` lines become `#` lines, and `@def NAME ... @` becomes a `#define`;
// - a line that is at fault unless an #if hides it becomes `#pragma tegu_note INDEX`.
#ifndef TEGU_AST_SOURCE_INCLUDES_H
#define TEGU_AST_SOURCE_INCLUDES_H

#include "base/string_list.h"

enum { MAX_SOURCE_FILES = 2048, MAX_SOURCE_BYTES = 32 << 20 };

typedef struct {
  const char *home;        // holds Tegu's include/ and solvers/
  StringList folders;      // the user's: -I and BASILISK_INCLUDE_PATH
  StringList solvers;      // -solvers=, searched before Tegu's solvers
  StringList more_solvers; // -more-solvers=, searched after them
} IncludePaths;

typedef enum { FROM_USER, FROM_SOLVERS, FROM_CORE } SourceOrigin;

typedef struct {
  char *path;
  char *name;     // relative to the folder that was searched
  char *identity; // the same for each path to a file
  SourceOrigin origin;
  char *text; // rewritten
} SourceFile;

typedef enum {
  NOTE_MISSING_HEADER,
  NOTE_VIEW,        // view.h is included
  NOTE_CORE_HEADER, // the user has a file with the name of a core header, which is passed over
} NoteKind;

typedef struct {
  NoteKind kind;
  const char *file;
  int line;
  char *subject; // the header
} SourceNote;

// Owns all that it points to.
typedef struct {
  SourceFile *files; // the program, the core's common.h, then the others
  size_t file_count;
  SourceNote *notes;
  size_t note_count;
  char *grid; // G of the first #include "grid/G.h" that names a grid, or NULL
  const char *grid_file;
  int grid_line;
  int dimension; // from "#define dimension N", or 0
  int ghosts;    // the largest "#define BGHOSTS N", or 0
  bool layers;   // whether "#define LAYERS 1" occurs
} Expansion;

// Reports a file that cannot be read, and returns false. Release the result in either case.
bool expand_includes(const char *path, const IncludePaths *paths, Expansion *result);
void expansion_release(Expansion *expansion);

// Prints "file:line: severity: message" and the source line on stderr.
void report_at_line(const char *file, int line, const char *severity, const char *format, ...)
    TEGU_PRINTF(4, 5);

#endif
