// qcc: resolve includes, preprocess, translate, then compile and link with the C compiler.
#include "cli/cc.h"

#include "cli/commands.h"
#include "cli/grids.h"
#include "cli/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// ---- Dependencies -------------------------------------------------------------------------------

// As in Basilisk, `-MD -o TARGET.d` writes the dependencies of TARGET and compiles nothing.
static bool only_dependencies(const Options *options) {
  return options->dependencies && options->output && string_ends_with(options->output, ".d");
}

static char *dependency_path(const Options *options, const char *target) {
  if (options->dependency_file)
    return string_format("%s", options->dependency_file);
  const char *dot = strrchr(file_name(target), '.');
  return string_format("%.*s.d", (int)(dot ? (size_t)(dot - target) : strlen(target)), target);
}

static bool write_dependencies(const Options *options, const Expansion *program) {
  const char *source = file_name(options->source);
  char *target = options->output ? string_format("%s", options->output)
                                 : string_format("%.*s.o", (int)strlen(source) - 2, source);
  TeguText text = {0};
  add_make_word(&text, target, strlen(target) - (only_dependencies(options) ? 2 : 0));
  tegu_text_add(&text, ":");
  for (size_t i = 0; i < program->file_count; i++) {
    tegu_text_add(&text, " \\\n  ");
    add_make_word(&text, program->files[i].path, strlen(program->files[i].path));
  }
  tegu_text_add(&text, "\n");
  char *path = dependency_path(options, target);
  bool written = write_file(path, text.chars, text.length);
  free(path);
  free(text.chars);
  free(target);
  return written;
}

// ---- The C compiler -----------------------------------------------------------------------------

static bool add_runtime(StringList *command, const Options *options) {
  string_list_addf(command, "%s/libtegu%s.a", options->home, options->mpi ? "-mpi" : "");
  if (options->mpi && access(command->items[command->count - 1], R_OK) != 0)
    return complain("this Tegu was built without MPI; build it again with mpicc on the PATH");
  return true;
}

// Makefiles name this library for terrain.h. Tegu's header needs none, but Basilisk's does.
static bool has_terrain_library(const StringList *link) {
  bool found = false;
  for (size_t i = 0; i < link->count && !found; i++) {
    if (!string_starts_with(link->items[i], "-L"))
      continue;
    const bool is_joined = link->items[i][2] != '\0' || i + 1 == link->count;
    char *path = string_format("%s/libkdt.a", is_joined ? link->items[i] + 2 : link->items[i + 1]);
    found = access(path, R_OK) == 0;
    free(path);
  }
  return found;
}

static bool add_libraries(StringList *command, const Options *options) {
  for (size_t i = 0; i < options->link.count; i++)
    if (strcmp(options->link.items[i], "-lkdt") != 0 || has_terrain_library(&options->link))
      string_list_add(command, options->link.items[i]);
  if (!add_runtime(command, options))
    return false;
  // The plugins are opened by name. -Xlinker, unlike -Wl, lets a path hold commas.
  const char *const words[] = {
      "-lpng",    "-lz",    "-ldl",     "-lpthread",   "-lm",
      "-Xlinker", "-rpath", "-Xlinker", options->home, "-Wl,--disable-new-dtags"};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++)
    string_list_add(command, words[i]);
  return true;
}

// Whether the word is among them, with or without a value.
static bool holds(const StringList *words, const char *word) {
  for (size_t i = 0; i < words->count; i++)
    if (string_starts_with(words->items[i], word) && strchr("=", words->items[i][strlen(word)]))
      return true;
  return false;
}

// `-c -D_OBJECT` makes a second solver, which another program drives. Its object takes in a runtime
// of its own, for `objcopy -G` to hide with its other names.
static void add_object_flags(StringList *command, const Options *options) {
  for (size_t i = 0; i < options->flags.count; i++)
    string_list_add(command,
                    strcmp(options->flags.items[i], "-c") ? options->flags.items[i] : "-r");
  string_list_add(command, "-nostdlib");
  if (!options->output) {
    const char *source = file_name(options->source);
    string_list_addf(command, "-o%.*s.o", (int)strlen(source) - 2, source);
  }
}

// `code` is the translated program, or NULL to link objects.
static bool run_compiler(const Options *options, const char *code) {
  StringList command = compiler_command(options);
  if (*TEGU_SANITIZE) {
    string_list_add(&command, "-fsanitize=" TEGU_SANITIZE);
    string_list_add(&command, "-fno-sanitize-recover=all");
  }
  bool is_solver = code && holds(&options->flags, "-c") && holds(&options->macros, "-D_OBJECT");
  if (is_solver)
    add_object_flags(&command, options);
  else
    string_list_extend(&command, &options->flags);
  // For plain C files that are compiled with the program.
  for (size_t i = 0; options->other_code && i < options->macros.count; i++)
    if (string_starts_with(options->macros.items[i], "-D"))
      string_list_add(&command, options->macros.items[i]);
  if (code)
    string_list_add(&command, code);
  if (options->output) {
    string_list_add(&command, "-o");
    string_list_add(&command, options->output);
  }
  bool done = is_solver ? add_runtime(&command, options)
                        : options->no_link || add_libraries(&command, options);
  done = done && run_command(&command);
  string_list_release(&command);
  return done;
}

static bool compile_translation(const Options *options, const Translation *translation) {
  const char *name = file_name(options->source);
  // Under the source's own name, from which the compiler derives that of an object.
  char *path = options->source_only ? string_format("_%s", name)
                                    : string_format("%s/%s", scratch_folder(), name);
  bool done = write_file(path, translation->code, translation->length) &&
              (options->source_only || run_compiler(options, path));
  if (done && options->source_only)
    fprintf(stderr, "tegu: compile %s with 'cc -c', and link the object with qcc%s\n", path,
            options->mpi ? " -D_MPI=1" : "");
  free(path);
  return done;
}

bool compile_preprocessed(const Options *options, TranslateOptions target, const TeguText *source) {
  target.whole_program = !options->no_link && !options->other_code;
  Translation translation = translate(source->chars, source->length, &target);
  fputs(translation.messages, stderr);
  bool done = translation.code && compile_translation(options, &translation);
  translation_free(&translation);
  return done;
}

static bool compile_program(Options *options, const Expansion *program) {
  TranslateOptions target;
  if (!choose_target(options, program, &target, &(const char *){NULL}))
    return false;
  Preprocessed source = preprocess(options, program, &target);
  bool done =
      source.text.length && !source.errors && compile_preprocessed(options, target, &source.text);
  free(source.text.chars);
  return done;
}

static bool build(Options *options) {
  if (!options->source)
    return run_compiler(options, NULL);
  Expansion program;
  bool done = expand_includes(options->source, &options->paths, &program) &&
              (!options->dependencies || write_dependencies(options, &program)) &&
              (only_dependencies(options) || compile_program(options, &program));
  expansion_release(&program);
  return done;
}

int cc_command(int argc, char **argv) {
  return with_options(argc, argv, build);
}
