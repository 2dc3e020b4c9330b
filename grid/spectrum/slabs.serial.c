#include "grid/spectrum/slabs.h"

#include "base/report.h"

// NOLINTNEXTLINE(readability-non-const-parameter)
void tegu_deal_boxes(const float *values, TeguBox from, int width, float *sums, TeguBox to,
                     const int64_t strides[3]) {
  (void)values, (void)from, (void)width, (void)sums, (void)to, (void)strides;
  tegu_fatal("a lattice is split, but there is one rank");
}
