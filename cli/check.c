// tegu check: what a user should know of a program before queueing it on a GPU.
#include "cli/cc.h"
#include "cli/commands.h"
#include "cli/grids.h"
#include "cli/system.h"
#include "cli/tree_calls.h"
#include "cli/trial.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_STEPS = 20, FEWEST_STEPS = 3, MOST_STEPS = 1000000 };

static Trial trial; // no steps without --run

#define NUMBER "([-+]?[0-9]*\\.?[0-9]+\\.?([eE][-+]?[0-9]+)?)"
#define CURE "; change it, or compile with -DDOUBLE_PRECISION"

// A number in the user's source that single precision may not cope with.
typedef struct {
  const char *pattern; // its second group is the number
  double low, high;    // the risky magnitudes lie between these
  const char *warning; // follows the number
} Risk;

static const Risk risks[] = {
    {"\\<(TOLERANCE|tolerance) *=[ (]*" NUMBER "[ )]*[;,)]", 0, 1e-5,
     "is a tolerance that solvers may never reach in single precision" CURE},
    {"\\<(assert) *\\([^;]*<=? *" NUMBER " *\\)", 0, 1e-6,
     "is a bound that rounding may break in single precision, which ends the run" CURE},
    {"\\<(origin *\\(|[XYZ]0 *=) *" NUMBER " *[;,)]", 1e5, HUGE_VAL,
     "is so far from 0 that coordinates in single precision may not tell cells apart" CURE},
    {"([^[:alnum:]_.])([0-9]*\\.?[0-9]+\\.?[eE][-+]?[0-9]+)", 0, FLT_MIN,
     "is too small for single precision, and becomes 1.2e-38 in a loop" CURE},
    {"([^[:alnum:]_.])([0-9]*\\.?[0-9]+\\.?[eE][-+]?[0-9]+)", FLT_MAX, HUGE_VAL,
     "is too large for single precision, and becomes 3.4e38 in a loop" CURE},
};
enum { RISK_COUNT = sizeof risks / sizeof *risks };

static int warn_of(const Risk *risk, const regex_t *pattern, const char *text, const char *file,
                   int line) {
  regmatch_t groups[3];
  for (; regexec(pattern, text, 3, groups, 0) == 0; text += groups[0].rm_eo) {
    double value = strtod(text + groups[2].rm_so, NULL);
    if (fabs(value) > risk->low && fabs(value) < risk->high) {
      report_at_line(file, line, "warning", "%g %s", value, risk->warning);
      return 1;
    }
  }
  return 0;
}

// Reads the preprocessed text, where macros have their values and comments are gone.
static int warn_of_single_precision(const Expansion *program, char *source) {
  regex_t patterns[RISK_COUNT];
  for (int i = 0; i < RISK_COUNT; i++)
    if (regcomp(&patterns[i], risks[i].pattern, REG_EXTENDED) != 0)
      tegu_fatal("out of memory");
  const char *file = NULL;
  int count = 0, line = 0;
  while (source) {
    char *text = strsep(&source, "\n");
    line++;
    if (string_starts_with(text, "# ") && isdigit((unsigned char)text[2]) && strchr(text, '"')) {
      line = (int)strtol(text + 2, NULL, 10) - 1;
      file = marked_user_file(program, strchr(text, '"') + 1);
    } else if (file) {
      for (int i = 0; i < RISK_COUNT; i++)
        count += warn_of(&risks[i], &patterns[i], text, file, line);
    }
  }
  for (int i = 0; i < RISK_COUNT; i++)
    regfree(&patterns[i]);
  return count;
}

static const char *precision_reason(const Options *options, const TranslateOptions *target) {
  if (options->double_precision)
    return "of -DDOUBLE_PRECISION";
  if (options->single_precision)
    return "of -DSINGLE_PRECISION";
  if (target->single_precision)
    return "that is the default of uniform grids on a device; -DDOUBLE_PRECISION changes it";
  return target->tree ? "a deep tree has cells too small for the coordinates of single precision"
                      : "that is the default of CPU grids";
}

static bool check_program(Options *options, const Expansion *program) {
  TranslateOptions target;
  const char *reason = NULL;
  if (!choose_target(options, program, &target, &reason))
    return false;
  Preprocessed source = preprocess(options, program, &target);
  bool builds = source.text.length && compile_preprocessed(options, target, &source.text);
  builds &= !source.errors;
  int risk_count = source.text.length && target.single_precision
                       ? warn_of_single_precision(program, source.text.chars)
                       : 0;
  free(source.text.chars);
  printf("%s %s for %s in %dD, in %s precision", options->source,
         builds ? "builds" : "does not build", target.device ? "a device" : "the CPU",
         target.dimension, target.single_precision ? "single" : "double");
  if (risk_count)
    printf(", with %d risk%s from rounding", risk_count, risk_count > 1 ? "s" : "");
  printf(".\nIts grid is %s, because %s.\n", target.tree ? "an adaptive tree" : "uniform", reason);
  printf("Its precision is %s, because %s.\n", target.single_precision ? "single" : "double",
         precision_reason(options, &target));
  return builds && (!trial.steps || run_trial(&trial, options->output, program));
}

static bool names_optimisation(const Options *options) {
  for (size_t i = 0; i < options->flags.count; i++)
    if (string_starts_with(options->flags.items[i], "-O"))
      return true;
  return false;
}

// Builds as `make prog.hip.tst` would, into the scratch folder: linking finds blockers too.
static bool check(Options *options) {
  if (!options->source)
    return complain("name a program, as in: tegu check prog.c");
  if (trial.steps && options->no_link)
    return complain("--run needs a whole program; leave out -c");
  if (!scratch_folder())
    return false;
  char *output = string_format("%s/program", scratch_folder());
  options->output = output;
  options->check = options->autolink = true;
  options->source_only = false;
  if (!options->grid)
    options->grid = "hip/";
  if (!trial.steps || !names_optimisation(options))
    string_list_add(&options->flags, trial.steps ? "-O2" : "-O0");
  Expansion program;
  bool builds = expand_includes(options->source, &options->paths, &program) &&
                check_program(options, &program);
  expansion_release(&program);
  free(output);
  return builds;
}

static bool parse_steps(const char *word) {
  const char *value = word + strlen("--run");
  char *end = NULL;
  const long steps = *value == '=' ? strtol(value + 1, &end, 10) : *value ? 0 : USUAL_STEPS;
  if ((end && *end) || steps < FEWEST_STEPS || steps > MOST_STEPS)
    return complain("%s: write --run, or --run=STEPS with %d to %d steps", word, FEWEST_STEPS,
                    MOST_STEPS);
  trial.steps = (int)steps;
  return true;
}

// tegu check ("--run" ["=" STEPS] | WORD OF QCC)* ["--" ARGUMENT*]
int check_command(int argc, char **argv) {
  int kept = 1, at = 1;
  for (; at < argc && strcmp(argv[at], "--") != 0; at++)
    if (!string_starts_with(argv[at], "--run"))
      argv[kept++] = argv[at];
    else if (!parse_steps(argv[at]))
      return EXIT_USAGE;
  if (at < argc && !trial.steps) {
    complain("the program's arguments, after --, are only of use with --run");
    return EXIT_USAGE;
  }
  trial.arguments = argv + at + (at < argc);
  argv[kept] = NULL;
  return with_options(kept, argv, check);
}
