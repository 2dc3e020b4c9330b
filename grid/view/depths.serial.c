#include "grid/view/render.h"

void tegu_keep_largest_on_first_rank(int64_t *numbers, int count) {
  (void)numbers, (void)count;
}
