/**
# The normal to an interface in the plane

Programs with their own `fractions.h` include this name in 2D. [myc.h](myc.h) serves every
dimension. */

#include "myc.h"
