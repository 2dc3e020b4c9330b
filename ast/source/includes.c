#include "ast/source/includes.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// These are always Tegu's.
static const char *const core_headers[] = {"common.h", "utils.h", "run.h", "output.h", NULL};
// These are Tegu's unless the user has a file of that name: a folder of solvers does not count.
static const char *const replaced_headers[] = {"view.h",       "input.h",   "vtk.h",
                                               "maxruntime.h", "display.h", NULL};

typedef struct {
  const IncludePaths *paths;
  Expansion *result;
  size_t bytes; // read so far
  bool failed;
} Expander;

// The file that is being rewritten.
typedef struct {
  size_t index;
  const char *path;
  int line;
  bool in_comment;
  bool needs_mark;     // the preprocessor may have lost count of the lines
  int definition_line; // of the `@def` that is open, or 0
  TeguText output;
} Cursor;

// ---- Messages -----------------------------------------------------------------------------------

void report_at_line(const char *file, int line, const char *severity, const char *format, ...) {
  fprintf(stderr, "%s:%d: %s: ", file, line, severity);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  fputs(tegu_quote_source(file, line).text, stderr);
}

// ---- Reading ------------------------------------------------------------------------------------

static void clean_line_ends(char *text) {
  const char *from = string_starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
  for (; *from; from++)
    if (from[0] != '\r' || from[1] != '\n')
      *text++ = *from == '\r' ? '\n' : *from;
  *text = '\0';
}

static char *refuse(const char *path, const char *reason) {
  fprintf(stderr, "%s: error: %s\n", path, reason);
  return NULL;
}

static char *read_source(Expander *expander, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return refuse(path, strerror(errno));
  if (!S_ISREG(status.st_mode))
    return refuse(path, "this is not a regular file");
  expander->bytes += (size_t)status.st_size;
  if (expander->bytes > MAX_SOURCE_BYTES)
    return refuse(path, "the program and its headers exceed the limit of 32 MiB; read large "
                        "tables from a file at run time");
  FILE *stream = fopen(path, "r");
  if (!stream)
    return refuse(path, strerror(errno));
  char *text = tegu_allocate((size_t)status.st_size + 1, 1);
  size_t length = fread(text, 1, (size_t)status.st_size, stream);
  bool failed = ferror(stream);
  fclose(stream);
  if (failed || strlen(text) != length) {
    free(text);
    return refuse(path, failed ? "reading failed" : "this is not text: save it as UTF-8");
  }
  clean_line_ends(text);
  return text;
}

// ---- Finding headers ----------------------------------------------------------------------------

static char *beside(const char *path, const char *name) {
  if (name[0] == '/')
    return string_format("%s", name);
  return string_format("%.*s%s", (int)(file_name(path) - path), path, name);
}

static bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool has_sibling(const char *path, const char *name) {
  char *sibling = beside(path, name);
  bool found = is_file(sibling);
  free(sibling);
  return found;
}

static void release_file(SourceFile *file) {
  free(file->path);
  free(file->name);
  free(file->identity);
  free(file->text);
  *file = (SourceFile){0};
}

// Takes `path`, and fills `found` if the file exists.
static bool try_path(SourceFile *found, char *path, const char *name, SourceOrigin origin) {
  char *identity = is_file(path) ? realpath(path, NULL) : NULL;
  if (identity)
    *found = (SourceFile){path, string_format("%s", name), identity, origin, NULL};
  else
    free(path);
  return identity != NULL;
}

static bool try_beside(SourceFile *found, const SourceFile *includer, const char *name) {
  char *relative = beside(includer->name, name);
  bool exists = try_path(found, beside(includer->path, name), relative, includer->origin);
  free(relative);
  return exists;
}

static bool try_folders(SourceFile *found, const StringList *folders, const char *name,
                        SourceOrigin origin) {
  for (size_t i = 0; i < folders->count; i++)
    if (try_path(found, string_format("%s/%s", folders->items[i], name), name, origin))
      return true;
  return false;
}

static bool try_home(SourceFile *found, const IncludePaths *paths, const char *folder,
                     const char *name, SourceOrigin origin) {
  return try_path(found, string_format("%s/%s%s", paths->home, folder, name), name, origin);
}

static bool try_solvers(SourceFile *found, const IncludePaths *paths, const char *name) {
  return try_folders(found, &paths->solvers, name, FROM_SOLVERS) ||
         try_home(found, paths, "solvers/", name, FROM_SOLVERS) ||
         try_folders(found, &paths->more_solvers, name, FROM_SOLVERS);
}

// A solver's neighbour is looked up by its name among the solvers, so that -solvers= comes first.
static bool try_neighbour(SourceFile *found, const IncludePaths *paths, const SourceFile *includer,
                          const char *name) {
  if (includer->origin != FROM_SOLVERS)
    return try_beside(found, includer, name);
  if (!has_sibling(includer->path, name))
    return false;
  char *relative = beside(includer->name, name);
  bool exists = try_solvers(found, paths, relative) || try_beside(found, includer, name);
  free(relative);
  return exists;
}

static bool search(const Expander *expander, const SourceFile *includer, const char *name,
                   SourceFile *found) {
  const IncludePaths *paths = expander->paths;
  if (includer->origin == FROM_CORE &&
      (try_beside(found, includer, name) || try_home(found, paths, "", name, FROM_CORE)))
    return true;
  if (string_starts_with(name, "grid/"))
    return try_home(found, paths, "", name, FROM_CORE) ||
           (includer->origin == FROM_USER && try_beside(found, includer, name));
  return try_neighbour(found, paths, includer, name) ||
         try_path(found, beside(expander->result->files[0].path, name), name, FROM_USER) ||
         try_path(found, string_format("%s", name), name, FROM_USER) ||
         try_folders(found, &paths->folders, name, FROM_USER) || try_solvers(found, paths, name) ||
         try_home(found, paths, "", name, FROM_CORE) ||
         // Many programs have their own headers of these names, so ours come last of all.
         try_home(found, paths, "include/analysis/", name, FROM_CORE);
}

static void add_note(Expander *expander, Cursor *cursor, NoteKind kind, const char *subject) {
  Expansion *result = expander->result;
  result->notes = tegu_reallocate(result->notes, result->note_count + 1, sizeof *result->notes);
  result->notes[result->note_count] =
      (SourceNote){kind, cursor->path, cursor->line, string_format("%s", subject)};
  tegu_text_add(&cursor->output, "#pragma tegu_note %zu\n", result->note_count++);
}

static bool find_header(Expander *expander, Cursor *cursor, const char *name, SourceFile *found) {
  const SourceFile *includer = &expander->result->files[cursor->index];
  bool exists = search(expander, includer, name, found);
  const char *base = file_name(name);
  bool is_core = string_is_among(base, core_headers);
  if (!is_core && !string_is_among(base, replaced_headers))
    return exists;
  // Basilisk's own folder may be reached by -I or by a relative path too.
  bool in_basilisk = exists && has_sibling(found->path, "grid/cartesian-common.h");
  if (base != name && !in_basilisk)
    return exists;
  if (exists && found->origin == FROM_USER && !in_basilisk) {
    if (!is_core)
      return true;
    if (includer->origin == FROM_USER)
      add_note(expander, cursor, NOTE_CORE_HEADER, found->path);
  }
  if (strcmp(base, "view.h") == 0)
    add_note(expander, cursor, NOTE_VIEW, base);
  release_file(found);
  return try_home(found, expander->paths, "include/", base, FROM_CORE);
}

// Takes `file`, and returns its index. A user's copy of a solver header stands for that header.
static size_t add_file(Expansion *result, SourceFile *file) {
  for (size_t i = 0; i < result->file_count; i++) {
    const SourceFile *known = &result->files[i];
    if (strcmp(known->identity, file->identity) == 0 ||
        (file->origin == FROM_SOLVERS && strcmp(known->name, file->name) == 0)) {
      release_file(file);
      return i;
    }
  }
  result->files = tegu_reallocate(result->files, result->file_count + 1, sizeof *result->files);
  result->files[result->file_count] = *file;
  return result->file_count++;
}

// ---- Directives ---------------------------------------------------------------------------------

static const char *skip_blanks(const char *text) {
  return text + strspn(text, " \t\f");
}

// What follows `word`, if that is the next word of `text`; else NULL.
static const char *after_word(const char *text, const char *word) {
  if (!text || !string_starts_with(text, word))
    return NULL;
  const char *end = text + strlen(word);
  return isalnum((unsigned char)*end) || *end == '_' ? NULL : skip_blanks(end);
}

static void mark_line(Cursor *cursor, int line) {
  tegu_text_add(&cursor->output, "#line %d \"", line);
  for (const char *c = cursor->path; *c; c++)
    if ((unsigned char)*c < ' ')
      tegu_text_add(&cursor->output, "\\%03o", *c);
    else
      tegu_text_add(&cursor->output, "%s%c", strchr("\"\\?", *c) ? "\\" : "", *c);
  tegu_text_add(&cursor->output, "\"\n");
}

static bool names_grid(const char *name) {
  static const char *const grids[] = {
      "cartesian.h", "cartesian1D.h", "multigrid.h", "multigrid1D.h", "multigrid3D.h",
      "bitree.h",    "quadtree.h",    "octree.h",    "tree.h",        NULL};
  return string_starts_with(name, "grid/") && string_is_among(file_name(name), grids);
}

static void choose_grid(Expansion *result, const Cursor *cursor, const char *header) {
  if (result->grid)
    return;
  const char *grid = header + strlen("grid/");
  result->grid = string_format("%.*s", (int)(strlen(grid) - strlen(".h")), grid);
  result->grid_file = cursor->path;
  result->grid_line = cursor->line;
}

static void rewrite_include(Expander *expander, Cursor *cursor, const char *name) {
  SourceFile found = {0};
  if (names_grid(name)) {
    choose_grid(expander->result, cursor, name);
  } else if (find_header(expander, cursor, name, &found)) {
    size_t index = add_file(expander->result, &found);
    mark_line(cursor, cursor->line);
    tegu_text_add(&cursor->output, "#include \"tegu-%zu.h\"\n", index);
  } else if (string_starts_with(name, "grid/")) {
    add_note(expander, cursor, NOTE_MISSING_HEADER, name);
  } else {
    // It may be a system header, or lie under a false #if.
    tegu_text_add(&cursor->output, "#if __has_include(\"%s\")\n", name);
    mark_line(cursor, cursor->line);
    tegu_text_add(&cursor->output, "#include \"%s\"\n#else\n", name);
    add_note(expander, cursor, NOTE_MISSING_HEADER, name);
    tegu_text_add(&cursor->output, "#endif\n");
  }
}

// The digit D of "NAME D", or 0.
static int defined_digit(const char *definition, const char *name, const char *digits) {
  const char *value = after_word(definition, name);
  if (!value || !*value || !strchr(digits, *value))
    return 0;
  const char *rest = skip_blanks(value + 1);
  return !*rest || string_starts_with(rest, "//") || string_starts_with(rest, "/*") ? *value - '0'
                                                                                    : 0;
}

// Whether the definition is one of those that the driver moves before the first line.
static bool scan_definition(Expansion *result, const char *definition) {
  int dimension = defined_digit(definition, "dimension", "123");
  int ghosts = defined_digit(definition, "BGHOSTS", "12");
  int layers = defined_digit(definition, "LAYERS", "1");
  if (dimension)
    result->dimension = dimension;
  if (ghosts > result->ghosts)
    result->ghosts = ghosts;
  result->layers |= layers != 0;
  return dimension || ghosts || layers;
}

// Returns the part of the line that is left to copy.
static const char *rewrite_directive(Expander *expander, Cursor *cursor, const char *line) {
  const char *directive = skip_blanks(skip_blanks(line) + 1);
  const char *header = after_word(directive, "include");
  const char *closing = header && *header == '"' ? strchr(header + 1, '"') : NULL;
  if (closing) {
    char *name = string_format("%.*s", (int)(closing - header - 1), header + 1);
    rewrite_include(expander, cursor, name);
    free(name);
    mark_line(cursor, cursor->line);
    const char *comment = skip_blanks(closing + 1);
    return string_starts_with(comment, "/*") ? comment : "";
  }
  // A branch that is skipped takes its #line directives with it, but its added lines count.
  cursor->needs_mark |= string_starts_with(directive, "el") || after_word(directive, "endif");
  if (after_word(after_word(directive, "pragma"), "once"))
    return "";
  if (expander->result->files[cursor->index].origin != FROM_CORE &&
      scan_definition(expander->result, after_word(directive, "define"))) {
    const char *comment = strchr(directive, '/');
    return comment ? comment : "";
  }
  return line;
}

// ---- Lines --------------------------------------------------------------------------------------

static char *end_of_literal(char *opening) {
  char *c = opening + 1;
  while (*c && *c != *opening)
    c += c[0] == '\\' && c[1] ? 2 : 1;
  return *c ? c : opening;
}

// Follows comments through a line. Returns its first `@` or `//` in code, or else its end.
static char *scan_line(Cursor *cursor, char *c) {
  for (; *c; c++) {
    if (string_starts_with(c, cursor->in_comment ? "*/" : "/*")) {
      cursor->in_comment = !cursor->in_comment;
      c++;
    } else if (cursor->in_comment) {
      continue;
    } else if (*c == '"' || *c == '\'') {
      c = end_of_literal(c);
    } else if (*c == '@' || string_starts_with(c, "//")) {
      break;
    }
  }
  return c;
}

static void continue_definition(Cursor *cursor, char *line) {
  char *end = scan_line(cursor, line);
  bool closed = *end == '@';
  if (end > line && end[-1] == '\\')
    end--;
  tegu_text_add(&cursor->output, "%.*s%s\n", (int)(end - line), line, closed ? "" : " \\");
  if (closed)
    cursor->definition_line = 0;
}

static void rewrite_line(Expander *expander, Cursor *cursor, char *line) {
  char *first = line + (skip_blanks(line) - line);
  if (!cursor->definition_line && !cursor->in_comment && *first == '@') {
    const char *definition = after_word(skip_blanks(first + 1), "def");
    *first = '#';
    if (definition) {
      tegu_text_add(&cursor->output, "#define ");
      cursor->definition_line = cursor->line;
      line += definition - line;
    }
  }
  if (cursor->definition_line) {
    continue_definition(cursor, line);
    return;
  }
  bool is_directive = !cursor->in_comment && *first == '#';
  tegu_text_add(&cursor->output, "%s\n",
                is_directive ? rewrite_directive(expander, cursor, line) : line);
  scan_line(cursor, line);
  bool goes_on = cursor->in_comment || (*line && line[strlen(line) - 1] == '\\');
  if (cursor->needs_mark && !goes_on) {
    mark_line(cursor, cursor->line + 1);
    cursor->needs_mark = false;
  }
}

static void rewrite_file(Expander *expander, size_t index) {
  Cursor cursor = {.index = index, .path = expander->result->files[index].path};
  char *text = read_source(expander, cursor.path);
  if (!text) {
    expander->failed = true;
    return;
  }
  // Two files may have the same text, which `#pragma once` would take for one file.
  tegu_text_add(&cursor.output, "#pragma once // %zu\n", index);
  mark_line(&cursor, 1);
  for (char *rest = text; rest && !expander->failed;) {
    cursor.line++;
    rewrite_line(expander, &cursor, strsep(&rest, "\n"));
    if (expander->result->file_count > MAX_SOURCE_FILES) {
      report_at_line(cursor.path, cursor.line, "error", "more than %d files are included",
                     MAX_SOURCE_FILES);
      expander->failed = true;
    }
  }
  if (cursor.definition_line) {
    report_at_line(cursor.path, cursor.definition_line, "error",
                   "this @def never ends; close it with @");
    expander->failed = true;
  }
  free(text);
  expander->result->files[index].text = cursor.output.chars;
}

bool expand_includes(const char *path, const IncludePaths *paths, Expansion *result) {
  *result = (Expansion){0};
  Expander expander = {.paths = paths, .result = result};
  SourceFile file;
  if (!try_path(&file, string_format("%s", path), file_name(path), FROM_USER)) {
    refuse(path, "there is no such file");
    return false;
  }
  add_file(result, &file);
  if (!try_home(&file, paths, "", "include/common.h", FROM_CORE)) {
    refuse(paths->home, "Tegu's headers are missing here; run make, or install Tegu again");
    return false;
  }
  if (add_file(result, &file) == 0) {
    refuse(path, "this is Tegu's own header, not a program");
    return false;
  }
  // Breadth first, so that the program's own includes are known before those of its headers.
  for (size_t i = 0; i < result->file_count && !expander.failed; i++)
    rewrite_file(&expander, i);
  return !expander.failed;
}

void expansion_release(Expansion *expansion) {
  for (size_t i = 0; i < expansion->file_count; i++)
    release_file(&expansion->files[i]);
  for (size_t i = 0; i < expansion->note_count; i++)
    free(expansion->notes[i].subject);
  free(expansion->files);
  free(expansion->notes);
  free(expansion->grid);
  *expansion = (Expansion){0};
}
