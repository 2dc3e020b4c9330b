#include "grid/particles/gather.h"

#include <stddef.h>

double *tegu_rows_of_others(const double *rows, int count, int length, int *received) {
  (void)rows, (void)count, (void)length;
  *received = 0;
  return NULL;
}
