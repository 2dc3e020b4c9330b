// The same on the host, and on several ranks.
// on: cpu double
// ranks: 3

#include "../items.c"
