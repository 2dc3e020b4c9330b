#include "gpu/profile.h"

TeguStats tegu_stats;
bool tegu_profiling;

void tegu_profile_start(bool profile) {
  (void)profile;
}

void tegu_profile_begin(const TeguActivity *activity) {
  (void)activity;
}

void tegu_profile_end(const TeguActivity *activity, size_t bytes) {
  (void)activity;
  (void)bytes;
}
