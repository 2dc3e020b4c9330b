// The same for a spherical drop.
// on: cpu
// flags: -O1
#include "axi.h"
#include "drop.c"
