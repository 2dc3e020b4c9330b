// The same on several ranks.
// on: cpu single
// ranks: 3

#include "../profile.c"
