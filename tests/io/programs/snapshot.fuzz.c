// A libFuzzer target. A snapshot that passes the check must then yield each of its cells in range.
#include "grid/io/format.h"
#include "tests/check.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool wants_all(const TeguCell *cell, void *data) {
  (void)cell, (void)data;
  return true;
}

static void check_cell(const TeguCell *cell, const double *values, bool leaf, void *data) {
  const TeguSnapshot *snapshot = data;
  CHECK(cell->level < snapshot->depth + leaf);
  for (int axis = 0; axis < 3; axis++)
    CHECK(cell->at[axis] >= 0 && cell->at[axis] >> cell->level < snapshot->roots[axis]);
  for (int field = 0; field < snapshot->field_count; field++)
    CHECK(!isnan(values[field]));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  for (int dimensions = 1; dimensions <= 3 && size > 0; dimensions++) {
    TeguSharedFile file = {.stream = fmemopen((void *)data, size, "r")};
    TeguSnapshot snapshot = {.file = &file, .available = (int64_t)size, .dimensions = dimensions};
    if (tegu_snapshot_check(&snapshot, 0, 1))
      CHECK(tegu_snapshot_visit(&snapshot, &(TeguCellVisitor){wants_all, check_cell, &snapshot}));
    else
      CHECK(file.error[0] != '\0');
    tegu_snapshot_free(&snapshot);
    fclose(file.stream);
  }
  return 0;
}
