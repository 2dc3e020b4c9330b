#include "gpu/memory/host.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *tegu_host_allocate(const TeguStorage *storage) {
  const double mebibyte = 1 << 20;
  size_t bytes = tegu_storage_bytes(storage);
  char *values = calloc(bytes, 1);
  if (!values)
    tegu_fatal("out of host memory: '%s' needs %.1f MiB, and %.1f MiB is free. Use a smaller grid "
               "or more ranks",
               storage->name, (double)bytes / mebibyte,
               (double)sysconf(_SC_AVPHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / mebibyte);
  return values;
}

void tegu_host_set(char *values, const TeguStorage *storage, double value) {
  size_t count = tegu_storage_bytes(storage) / tegu_real_size;
  if (tegu_real_size == sizeof(float))
    for (size_t at = 0; at < count; at++)
      ((float *)values)[at] = (float)value;
  else
    for (size_t at = 0; at < count; at++)
      ((double *)values)[at] = value;
}

static int64_t byte_offset(const TeguLayout *layout, const int index[3], int layer) {
  int64_t element = layout->origin + layer * layout->layer_stride;
  for (int axis = 0; axis < 3; axis++)
    element += index[axis] * layout->stride[axis];
  return element * (int64_t)tegu_real_size;
}

void tegu_host_copy_box(char *to, const TeguLayout *to_layout, const char *from,
                        const TeguLayout *from_layout, TeguBox box, int layers) {
  int last = to_layout->dimension - 1;
  size_t row_bytes = (size_t)(box.high[last] - box.low[last]) * tegu_real_size;
  box.high[last] = box.low[last] + 1;
  int at[3] = {0, 0, box.low[2]};
  for (int layer = 0; layer < layers; layer++)
    for (at[0] = box.low[0]; at[0] < box.high[0]; at[0]++)
      for (at[1] = box.low[1]; at[1] < box.high[1]; at[1]++)
        memcpy(to + byte_offset(to_layout, at, layer), from + byte_offset(from_layout, at, layer),
               row_bytes);
}

void tegu_host_wrap(char *values, const TeguStorage *storage, int axis) {
  const TeguLayout *layout = &storage->extent->layout;
  int low = layout->cells.low[axis], period = layout->cells.high[axis] - low;
  for (int ghost = -TEGU_GHOSTS_LOW; ghost < TEGU_GHOSTS_HIGH; ghost++) {
    int place = ghost < 0 ? ghost : period + ghost;
    int image = (place % period + period) % period;
    TeguBox slice = layout->stored;
    slice.low[axis] = low + place;
    slice.high[axis] = low + place + 1;
    TeguLayout shifted = *layout;
    shifted.origin += (image - place) * layout->stride[axis];
    tegu_host_copy_box(values, layout, values, &shifted, slice, storage->layers);
  }
}
