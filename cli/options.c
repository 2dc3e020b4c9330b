#include "cli/options.h"

#include "cli/commands.h"
#include "cli/system.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_UNIFORM_LEVEL = 30 };

// Basilisk's flags for what Tegu does always, or never. docs/commands.md lists them.
static bool has_no_effect(const char *word) {
  static const char *const flags[] = {
      "-disable-dimensions", "-dimensions", "-Wdimensions", "-non-finite", "-redundant",
      "-nolineno",           "-catch",      "-cpu",         "-gpu",        NULL};
  return string_is_among(word, flags) || string_starts_with(word, "-dimensions=") ||
         string_starts_with(word, "-maxcalls=");
}

static const char *value_of(const char *word, const char *prefix) {
  return string_starts_with(word, prefix) ? word + strlen(prefix) : NULL;
}

// The number that "NAME" or "NAME=VALUE" defines, or -1 if it defines another macro.
static int macro_value(const char *definition, const char *name) {
  const char *rest = value_of(definition, name);
  if (!rest || (*rest && *rest != '='))
    return -1;
  return *rest ? (int)labs(strtol(rest + 1, NULL, 10) % 1000000) : 1;
}

static bool take_macro(const char *definition, const char *name, int *value) {
  int number = macro_value(definition, name);
  if (number >= 0)
    *value = number;
  return number >= 0;
}

static bool take_switch(const char *definition, const char *name, bool *value) {
  int number = macro_value(definition, name);
  if (number >= 0)
    *value = number != 0;
  return number >= 0;
}

// The driver defines some macros itself, from these values and from its scan of the program.
static bool parse_definition(Options *options, const char *definition) {
  take_switch(definition, "_MPI", &options->mpi);
  take_switch(definition, "DOUBLE_PRECISION", &options->double_precision);
  if (take_macro(definition, "dimension", &options->dimension))
    return (options->dimension >= 1 && options->dimension <= 3) ||
           complain("-D%s: the dimension is 1, 2 or 3", definition);
  if (take_macro(definition, "BGHOSTS", &options->ghosts))
    return options->ghosts == 1 || options->ghosts == 2 ||
           complain("-D%s: BGHOSTS is 1 or 2", definition);
  if (!take_switch(definition, "LAYERS", &options->layers) &&
      !take_switch(definition, "SINGLE_PRECISION", &options->single_precision))
    string_list_addf(&options->macros, "-D%s", definition);
  return true;
}

static bool parse_level(Options *options, const char *text) {
  char *end = NULL;
  long level = strtol(text, &end, 10);
  if (end == text || *end || level < 0 || level > MAX_UNIFORM_LEVEL)
    return complain("-uniform=%s: give a level from 0 to %d, such as -uniform=9 for 512 cells a "
                    "side",
                    text, MAX_UNIFORM_LEVEL);
  options->uniform_level = (int)level;
  return true;
}

static bool parse_solvers(Options *options, StringList *list, const char *word,
                          const char *folder) {
  struct stat status;
  if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
    return complain("%s: there is no such folder; name one that holds solver headers, "
                    "such as basilisk/src",
                    word);
  string_list_add(list, folder);
  // Some of Basilisk's solvers use plain C libraries that lie beside them, as <kdt/kdt.h>.
  string_list_addf(&options->macros, "-idirafter%s", folder);
  string_list_addf(&options->link, "-L%s/kdt", folder);
  string_list_addf(&options->link, "-L%s/ppr", folder);
  return true;
}

static const char *const opengl[] = {"-lOSMesa", "-lGLU", "-lGLEW", "-lGL", NULL};

void options_drop_opengl(Options *options) {
  StringList given = options->link;
  options->link = (StringList){0}, options->has_view = true;
  for (size_t at = 0; at < given.count; at++)
    options_add_link(options, given.items[at]);
  string_list_release(&given);
}

void options_add_link(Options *options, const char *word) {
  // The libraries of Basilisk's viewer, whose work is in libtegu.
  static const char *const viewer[] = {"-lglutils", "-lfb_tiny", "-lfb_osmesa", "-lfb_glx",
                                       "-lfb_dumb", "-lws",      NULL};
  if (string_is_among(word, viewer) ||
      ((options->no_view || options->has_view) && string_is_among(word, opengl)))
    return;
  options->other_code |= word[0] != '-';
  string_list_add(&options->link, word);
}

static bool *switch_named(Options *options, const char *word) {
  const struct {
    const char *name;
    bool *value;
  } switches[] = {{"-autolink", &options->autolink},  {"-events", &options->events},
                  {"-progress", &options->progress},  {"-no-view", &options->no_view},
                  {"-source", &options->source_only}, {"-MD", &options->dependencies},
                  {"-MMD", &options->dependencies},   {"-as-written", &options->as_written}};
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
    if (strcmp(word, switches[i].name) == 0)
      return switches[i].value;
  return NULL;
}

// The C compiler would take these for flags of its own, such as -u SYMBOL.
static bool refuse_misuse(const char *word) {
  static const char *const unsupported[] = {"-python", "-tags",    "-cadna",
                                            "-debug",  "-prepost", NULL};
  if (string_is_among(word, unsupported))
    return complain("Tegu does not have Basilisk's flag %s; leave it out", word);
  if (string_starts_with(word, "-grid") || string_starts_with(word, "--grid"))
    return complain("%s: write -grid=GRID, such as -grid=hip/multigrid", word);
  if (string_starts_with(word, "-unif") || string_starts_with(word, "--unif"))
    return complain("%s: write -uniform=LEVEL, such as -uniform=9", word);
  if (string_starts_with(word, "-solver") || string_starts_with(word, "--solver"))
    return complain("%s: write -solvers=FOLDER", word);
  if (string_starts_with(word, "-more") || string_starts_with(word, "--more"))
    return complain("%s: write -more-solvers=FOLDER", word);
  return true;
}

static bool parse_word(Options *options, const char *word) {
  static const char *const no_link[] = {"-c", "-S", "-E", "-fsyntax-only", NULL};
  bool *setting = switch_named(options, word);
  const char *value = NULL;
  if (setting) {
    *setting = true;
  } else if ((value = value_of(word, "-grid="))) {
    options->grid = value;
  } else if ((value = value_of(word, "-uniform="))) {
    return parse_level(options, value);
  } else if ((value = value_of(word, "-solvers="))) {
    return parse_solvers(options, &options->paths.solvers, word, value);
  } else if ((value = value_of(word, "-more-solvers="))) {
    return parse_solvers(options, &options->paths.more_solvers, word, value);
  } else if (word[0] != '-' && !options->source && string_ends_with(word, ".c")) {
    options->source = word;
  } else if (word[0] != '-' || string_starts_with(word, "-Wl,")) {
    options_add_link(options, word);
  } else if (!has_no_effect(word)) {
    options->openmp |= string_starts_with(word, "-fopenmp") && !strstr(word, "simd");
    options->no_link |= string_is_among(word, no_link);
    options->has_standard |= string_starts_with(word, "-std=");
    string_list_add(&options->flags, word);
    return refuse_misuse(word);
  }
  return true;
}

// The flag that `word` starts with, among those whose value is attached or is the next word.
static const char *flag_with_value(const char *word) {
  static const char *const flags[] = {"-o",         "-D",       "-U",       "-I",       "-L",
                                      "-l",         "-MF",      "-include", "-isystem", "-iquote",
                                      "-idirafter", "-Xlinker", "--param",  NULL};
  for (const char *const *flag = flags; *flag; flag++)
    if (string_starts_with(word, *flag))
      return *flag;
  return NULL;
}

static bool parse_flag_value(Options *options, const char *flag, const char *value) {
  if (strcmp(flag, "-D") == 0)
    return parse_definition(options, value);
  if (strcmp(flag, "-o") == 0) {
    options->output = value;
  } else if (strcmp(flag, "-MF") == 0) {
    options->dependency_file = value;
  } else if (strcmp(flag, "-l") == 0 || strcmp(flag, "-L") == 0) {
    char *word = string_format("%s%s", flag, value);
    options_add_link(options, word);
    free(word);
  } else {
    if (strcmp(flag, "-I") == 0 || strcmp(flag, "-iquote") == 0)
      string_list_add(&options->paths.folders, value);
    bool defines = strcmp(flag, "-U") == 0 || strcmp(flag, "-include") == 0;
    StringList *list = defines                         ? &options->macros
                       : strcmp(flag, "-Xlinker") == 0 ? &options->link
                                                       : &options->flags;
    string_list_add(list, flag);
    string_list_add(list, value + (strcmp(flag, "--param") == 0 && *value == '='));
  }
  return true;
}

static bool parse_words(Options *options, char *const *words) {
  for (; *words; words++) {
    const char *flag = flag_with_value(*words);
    if (!flag) {
      if (!parse_word(options, *words))
        return false;
      continue;
    }
    const char *value = *words + strlen(flag);
    if (!*value && !(value = *++words))
      return complain("%s needs a value after it", flag);
    if (!parse_flag_value(options, flag, value))
      return false;
  }
  return true;
}

// CC99 may hold flags that matter here, as in CC99='mpicc -D_MPI=4'.
static bool parse_compiler(Options *options) {
  const char *command = getenv("CC99");
  if (command && !split_words(command, &options->compiler))
    return false;
  if (options->compiler.count && strcmp(file_name(options->compiler.items[0]), "qcc") == 0)
    return complain("CC99, and CC in a Makefile, name the C compiler that qcc calls, not qcc");
  for (size_t i = 1; i < options->compiler.count; i++) {
    const char *word = options->compiler.items[i], *definition = value_of(word, "-D");
    if (definition) {
      take_switch(definition, "_MPI", &options->mpi);
      take_switch(definition, "DOUBLE_PRECISION", &options->double_precision);
    }
    options->openmp |= strcmp(word, "-fopenmp") == 0;
    options->has_standard |= string_starts_with(word, "-std=");
  }
  return true;
}

static void add_search_path(Options *options) {
  const char *path = getenv("BASILISK_INCLUDE_PATH");
  while (path && *path) {
    size_t length = strcspn(path, ":");
    if (length)
      string_list_addf(&options->paths.folders, "%.*s", (int)length, path);
    path += length + (path[length] == ':');
  }
}

static bool same_file(const char *first, const char *second) {
  struct stat a, b;
  return first && second && stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

static bool options_parse(int argc, char **argv, Options *options) {
  *options = (Options){.uniform_level = -1, .home = find_home()};
  options->paths.home = options->home;
  for (int i = 1; i < argc; i++)
    options->no_view |= strcmp(argv[i], "-no-view") == 0;
  if (!parse_compiler(options) || !parse_words(options, argv + 1))
    return false;
  add_search_path(options);
  if (!options->compiler.count)
    string_list_add(&options->compiler, options->mpi ? "mpicc" : "cc");
  if (!options->source && !options->other_code)
    return complain("no program is named; try: qcc -O2 prog.c -o prog -lm");
  if (same_file(options->source, options->output))
    return complain("-o %s would overwrite the source", options->output);
  return true;
}

static void options_release(Options *options) {
  free(options->home);
  string_list_release(&options->paths.folders);
  string_list_release(&options->paths.solvers);
  string_list_release(&options->paths.more_solvers);
  string_list_release(&options->compiler);
  string_list_release(&options->flags);
  string_list_release(&options->macros);
  string_list_release(&options->link);
}

int with_options(int argc, char **argv, bool (*act)(Options *options)) {
  Options options;
  int status = EXIT_USAGE;
  if (options_parse(argc, argv, &options))
    status = act(&options) ? EXIT_SUCCESS : EXIT_FAILURE;
  options_release(&options);
  return status;
}
