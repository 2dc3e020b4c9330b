// on: cpu
// ranks: 2
#include "programs/integer-reductions.h"
