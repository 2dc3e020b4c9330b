#include "grid/tables.h"

#include "gpu/sparse.h"
#include "grid/program.h"

static void wait_for_loops(void) {
  if (tegu_program.device)
    tegu_synchronize();
}

// Sizes are powers of two, so that the device's memory can be used again.
TeguTable tegu_table_new(size_t count, size_t size, const void *values) {
  size_t bytes = 256;
  while (bytes < count * size)
    bytes *= 2;
  TeguArray *array = tegu_array_new(bytes, "a loop's table");
  if (values && count > 0)
    tegu_array_store(array, 0, count * size, values);
  return (TeguTable){tegu_array_device(array, TEGU_WRITE), array};
}

void tegu_table_read(TeguTable table, size_t count, size_t size, void *values) {
  wait_for_loops();
  if (count > 0)
    tegu_array_read(table.array, 0, count * size, values);
}

void tegu_table_free(TeguTable table) {
  wait_for_loops();
  tegu_array_release(table.array);
}
