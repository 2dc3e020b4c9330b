// Without MPI a tree is never cut, and none of these is called.
#include "grid/parts.h"

void tegu_parts_start(void) {}

void tegu_parts_decide_change(void) {}

bool tegu_parts_end_change(TeguChange *change) {
  (void)change;
  return true;
}

void tegu_parts_apply_mask(unsigned sides) {
  (void)sides;
}

void tegu_parts_balance(void) {}

void tegu_parts_request(Point point, const scalar *list, int mark, int flag) {
  (void)point, (void)list, (void)mark, (void)flag;
}

scalar *tegu_parts_take_requests(void) {
  return NULL;
}

void tegu_parts_end_requests(void) {}

void tegu_parts_agree(void) {}

void tegu_parts_before_refresh(const TeguBinding *binding) {
  (void)binding;
}

void tegu_parts_share(const scalar *list, int finest) {
  (void)list, (void)finest;
}
