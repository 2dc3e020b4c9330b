// tegu check: what a user should know of a program before queueing it on a GPU.
#include "cli/cc.h"
#include "cli/commands.h"
#include "cli/grids.h"
#include "cli/system.h"
#include "cli/tree_calls.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// The user's file that a line marker names, or NULL. `name` follows the opening quote.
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
  return builds;
}

// Builds as `make prog.hip.tst` would, into the scratch folder: linking finds blockers too.
static bool check(Options *options) {
  if (!options->source)
    return complain("name a program, as in: tegu check prog.c");
  if (!scratch_folder())
    return false;
  char *output = string_format("%s/program", scratch_folder());
  options->output = output;
  options->check = options->autolink = true;
  options->source_only = false;
  if (!options->grid)
    options->grid = "hip/";
  string_list_add(&options->flags, "-O0");
  Expansion program;
  bool builds = expand_includes(options->source, &options->paths, &program) &&
                check_program(options, &program);
  expansion_release(&program);
  free(output);
  return builds;
}

int check_command(int argc, char **argv) {
  return with_options(argc, argv, check);
}
