#include "cli/preprocess.h"

#include "cli/system.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PREPROCESSED_BYTES = 32 << 20 };

StringList compiler_command(const Options *options) {
  StringList command = {0};
  string_list_extend(&command, &options->compiler);
  if (!options->has_standard)
    string_list_add(&command, "-std=gnu11");
  // Strict C leaves these two names to programs.
  string_list_add(&command, "-Ulinux");
  string_list_add(&command, "-Uunix");
  return command;
}

static void define(TeguText *text, const char *name, int value) {
  if (value)
    tegu_text_add(text, "#define %s %d\n", name, value);
}

static bool write_scratch(const char *folder, const char *name, const char *text) {
  char *path = string_format("%s/%s", folder, name);
  bool written = write_file(path, text, strlen(text));
  free(path);
  return written;
}

static bool is_optimized(const Options *options) {
  bool optimized = false;
  for (size_t i = 0; i < options->flags.count; i++)
    if (string_starts_with(options->flags.items[i], "-O"))
      optimized = strcmp(options->flags.items[i], "-O0") != 0;
  return optimized;
}

// Under `#if TREE` a program sets up the run that -uniform stands in for: its finest level, and
// the constants that go with it. A header has the machinery of trees there, and its other branch is
// the same scheme for uniform grids. So only the program's own file sees TREE.
static bool poses_as_tree(const Options *options, const Expansion *program) {
  return options->uniform_level >= 0 && (!program->grid || string_ends_with(program->grid, "tree"));
}

static char *with_tree_hidden(const char *header) {
  return string_format("#pragma push_macro(\"TREE\")\n#undef TREE\n%s\n"
                       "#pragma pop_macro(\"TREE\")\n",
                       header);
}

// grid/program.h describes these macros.
static bool write_prelude(const char *folder, const Options *options, const Expansion *program,
                          const TranslateOptions *target) {
  TeguText text = {0};
  tegu_text_add(&text, "#line 1 \"<qcc>\"\n#ifndef _GNU_SOURCE\n#define _GNU_SOURCE 1\n#endif\n");
  tegu_text_add(&text, "#undef _FORTIFY_SOURCE\n#define TEGU_MULTIGRID %d\n", target->multigrid);
  define(&text, "dimension", target->dimension);
  define(&text, "TEGU_TREE", target->tree);
  define(&text, "_GPU", target->device);
  define(&text, "SINGLE_PRECISION", target->single_precision);
  define(&text, "BGHOSTS", options->ghosts > program->ghosts ? options->ghosts : program->ghosts);
  define(&text, "LAYERS", target->layers);
  define(&text, "TEGU_PROGRESS", options->progress);
  define(&text, "TEGU_OPTIMIZED", is_optimized(options));
  define(&text, "TEGU_EVENTS", options->events);
  define(&text, "TEGU_NO_VIEW", options->no_view);
  if (target->uniform)
    tegu_text_add(&text, "#define TEGU_UNIFORM %d\n", options->uniform_level);
  if (poses_as_tree(options, program))
    tegu_text_add(&text, "#ifndef TREE\n#define TREE 1\n#endif\n#define QUADTREE TREE\n");
  tegu_text_add(&text, "#include \"tegu-1.h\"\n#include \"tegu-0.h\"\n");
  bool written = write_scratch(folder, "tegu-prelude.h", text.chars);
  free(text.chars);
  return written;
}

static bool write_sources(const char *folder, const Options *options, const Expansion *program) {
  bool written = true;
  for (size_t i = 0; written && i < program->file_count; i++) {
    char *name = string_format("tegu-%zu.h", i);
    const char *text = program->files[i].text;
    char *header = i > 0 && poses_as_tree(options, program) ? with_tree_hidden(text) : NULL;
    written = write_scratch(folder, name, header ? header : text);
    free(header);
    free(name);
  }
  return written;
}

static StringList preprocessor_command(const Options *options, const char *folder) {
  static const char *const stages[] = {"-c", "-S", "-fsyntax-only", "-g3", "-ggdb3", NULL};
  StringList command = compiler_command(options);
  // With -O, system headers hold inline functions that only slow the translator.
  for (size_t i = 0; i < options->flags.count; i++)
    if (!string_starts_with(options->flags.items[i], "-O") &&
        !string_is_among(options->flags.items[i], stages))
      string_list_add(&command, options->flags.items[i]);
  string_list_extend(&command, &options->macros);
  // For `#include MACRO`, which the pass before could not follow.
  string_list_addf(&command, "-iquote%.*s.", (int)(file_name(options->source) - options->source),
                   options->source);
  string_list_add(&command, "-E");
  string_list_add(&command, "-xc");
  string_list_addf(&command, "%s/tegu-prelude.h", folder);
  return command;
}

// Returns whether the note is an error.
static bool report_note(Options *options, const SourceNote *note) {
  if (note->kind == NOTE_CORE_HEADER) {
    report_at_line(note->file, note->line, "warning",
                   "%s is passed over for Tegu's header of that name; rename it to use it",
                   note->subject);
    return false;
  }
  if (note->kind == NOTE_VIEW) {
    options_drop_opengl(options);
    return false;
  }
  report_at_line(note->file, note->line, "error", "cannot find the header \"%s\"; %s",
                 note->subject,
                 string_starts_with(note->subject, "grid/")
                     ? "the grids are multigrid, multigrid1D, multigrid3D, cartesian, "
                       "cartesian1D, bitree, quadtree and octree"
                     : "name its folder with -I, or a folder of Basilisk's solvers with "
                       "-more-solvers=DIR (make MORE_SOLVERS=DIR)");
  return true;
}

static bool add_autolink(Options *options, const char *flags) {
  StringList words = {0};
  bool split = split_words(flags, &words);
  for (size_t i = 0; i < words.count; i++)
    options_add_link(options, words.items[i]);
  string_list_release(&words);
  return split;
}

// Acts on the pragmas that are meant for the driver, and blanks them. Returns the errors.
static int take_pragmas(Options *options, const Expansion *program, char *text) {
  static const char note[] = "#pragma tegu_note ", autolink[] = "#pragma autolink";
  int errors = 0;
  for (char *line = text; (line = strstr(line, "\n#pragma "));) {
    size_t length = strcspn(++line, "\n");
    if (string_starts_with(line, note)) {
      size_t index = strtoul(line + strlen(note), NULL, 10);
      errors += index < program->note_count && report_note(options, &program->notes[index]);
    } else if (string_starts_with(line, autolink)) {
      char *flags = string_format("%.*s", (int)length, line);
      errors += options->autolink && !add_autolink(options, flags + strlen(autolink));
      free(flags);
    } else {
      continue;
    }
    memset(line, ' ', length);
  }
  return errors;
}

Preprocessed preprocess(Options *options, const Expansion *program,
                        const TranslateOptions *target) {
  Preprocessed result = {0};
  const char *folder = scratch_folder();
  if (!folder || !write_sources(folder, options, program) ||
      !write_prelude(folder, options, program, target))
    return result;
  StringList command = preprocessor_command(options, folder);
  CaptureStatus status = capture_command(&command, MAX_PREPROCESSED_BYTES, &result.text);
  string_list_release(&command);
  if (status == CAPTURE_TOO_LARGE)
    complain("%s: its macros expand past the limit of %d MiB of text or %d MiB of memory; use "
             "functions or loops",
             options->source, MAX_PREPROCESSED_BYTES >> 20, CAPTURE_MEMORY >> 20);
  if (result.text.chars)
    result.errors = take_pragmas(options, program, result.text.chars);
  if (status != CAPTURE_DONE)
    result.text.length = 0;
  return result;
}

char *preprocess_quietly(const Options *options, const Expansion *program,
                         const TranslateOptions *target) {
  const char *folder = scratch_folder();
  if (!folder || !write_sources(folder, options, program) ||
      !write_prelude(folder, options, program, target))
    return NULL;
  StringList command = preprocessor_command(options, folder);
  TeguText text = {0};
  capture_quietly(&command, MAX_PREPROCESSED_BYTES, &text);
  string_list_release(&command);
  return text.chars;
}
