// The readers of terrain, under libFuzzer. The input is tried as the text of a survey. It is also
// cut into the three files of a database, at the sizes that its header implies.
#include "grid/terrain/build.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void query_and_free(TeguKdt kdt, bool must_be_sound) {
  TeguKdtFault fault = tegu_kdt_check(&kdt);
  for (int power = -4; !fault.what && power <= 4; power += 2) {
    const double side = power < 0 ? 1. / (1 << -power) : 1 << power;
    TeguRelief relief = {0};
    fault = tegu_kdt_query(&kdt, (TeguRectangle){{0.5, 0.5}, {0.5 + side, 0.5 + side}}, &relief);
  }
  assert(!(must_be_sound && fault.what));
  for (int file = 0; file < TEGU_KDT_FILES; file++)
    free((void *)kdt.bytes[file]);
}

static void try_as_text(const uint8_t *data, size_t size) {
  FILE *stream = fmemopen((void *)data, size, "r");
  if (!stream)
    return;
  const TeguSurvey survey = tegu_survey_read(stream);
  fclose(stream);
  if (survey.count > 0)
    query_and_free(tegu_kdt_build(survey.samples, survey.count, 10), true);
}

static void try_as_database(const uint8_t *data, size_t size) {
  TeguKdtHeader header = {0};
  memcpy(&header, data, size < sizeof header ? size : sizeof header);
  const size_t samples = (size_t)header.samples % (size / sizeof(TeguSample) + 1);
  const size_t rest = size - samples * sizeof(TeguSample);
  const size_t sums = rest / (sizeof(TeguKdtNode) + sizeof(TeguKdtSums)) * sizeof(TeguKdtSums);
  TeguKdt kdt = {.sizes = {rest - sums, sums, size - rest}};
  for (int file = 0; file < TEGU_KDT_FILES; data += kdt.sizes[file++]) {
    void *copy = kdt.sizes[file] ? malloc(kdt.sizes[file]) : NULL;
    kdt.bytes[file] = copy ? memcpy(copy, data, kdt.sizes[file]) : NULL;
  }
  query_and_free(kdt, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size > 0) {
    try_as_text(data, size);
    try_as_database(data, size);
  }
  return 0;
}
