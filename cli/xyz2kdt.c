// `tegu xyz2kdt`: makes a database for terrain.h from the lines of x, y and z on standard input.
#include "cli/commands.h"
#include "cli/system.h"
#include "grid/terrain/build.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  const char *name;
  long leaf_bytes;
  bool verbose;
} Request;

static bool read_request(int argc, char **argv, Request *request) {
  static const struct option options[] = {
      {"pagesize", required_argument, NULL, 'p'}, {"verbose", no_argument, NULL, 'v'}, {0}};
  *request = (Request){.leaf_bytes = 4096};
  opterr = 0;
  for (int option; (option = getopt_long(argc, argv, "p:v", options, NULL)) != -1;) {
    char *end = NULL;
    if (option == 'p')
      request->leaf_bytes = strtol(optarg, &end, 10);
    if (option == '?' || (end && *end) || request->leaf_bytes < 10 * (long)sizeof(TeguSample))
      return false;
    request->verbose |= option == 'v';
  }
  request->name = argv[optind];
  return optind == argc - 1;
}

// An older database of that name stays whole until all three new files are.
static bool save(const TeguKdt *kdt, const char *name) {
  char *paths[TEGU_KDT_FILES], *drafts[TEGU_KDT_FILES];
  for (int file = 0; file < TEGU_KDT_FILES; file++) {
    paths[file] = string_format("%s%s", name, tegu_kdt_suffix(file));
    drafts[file] = string_format("%s.%ld", paths[file], (long)getpid());
  }
  bool saved = true;
  for (int file = 0; saved && file < TEGU_KDT_FILES; file++)
    saved = write_file(drafts[file], kdt->sizes[file] ? kdt->bytes[file] : "", kdt->sizes[file]);
  for (int file = 0; saved && file < TEGU_KDT_FILES; file++)
    if (rename(drafts[file], paths[file]) != 0)
      saved = complain("cannot write %s: %s", paths[file], strerror(errno));
  for (int file = 0; file < TEGU_KDT_FILES; file++) {
    if (!saved)
      remove(drafts[file]);
    free(drafts[file]);
    free(paths[file]);
  }
  return saved;
}

static bool is_usable(const TeguSurvey *survey) {
  if (survey->error[0]) {
    complain("standard input, line %zu: %s", survey->line, survey->error);
    return false;
  }
  if (survey->titles)
    tegu_notice("skipped %zu line(s) of words above the first sample", survey->titles);
  if (survey->gaps)
    tegu_notice("skipped %zu sample(s) whose height is NaN", survey->gaps);
  if (survey->count == 0)
    complain("standard input has no line of x, y and z");
  return survey->count > 0;
}

int xyz2kdt_command(int argc, char **argv) {
  Request request;
  if (!read_request(argc, argv, &request)) {
    complain("usage: tegu xyz2kdt [-v] [-p BYTES] NAME < samples, with BYTES from 240");
    return EXIT_USAGE;
  }
  const TeguSurvey survey = tegu_survey_read(stdin);
  if (!is_usable(&survey)) {
    free(survey.samples);
    return EXIT_FAILURE;
  }
  const TeguKdt kdt =
      tegu_kdt_build(survey.samples, survey.count, (size_t)request.leaf_bytes / sizeof(TeguSample));
  const TeguKdtBox box = ((const TeguKdtHeader *)kdt.bytes[TEGU_KDT_NODES])->box;
  if (tegu_kdt_area(box) == 0)
    complain("the samples cover no area, with x and y in single precision");
  const bool saved = tegu_kdt_area(box) > 0 && save(&kdt, request.name);
  if (saved && request.verbose)
    tegu_notice("%zu samples cover x from %g to %g and y from %g to %g", survey.count,
                box.along[0].low, box.along[0].high, box.along[1].low, box.along[1].high);
  for (int file = 0; file < TEGU_KDT_FILES; file++)
    free((void *)kdt.bytes[file]);
  return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
