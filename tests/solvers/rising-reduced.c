// The same bubble, with gravity on the interface and momentum carried by the fractions.
// on: cpu
// flags: -O1
#define REDUCED
#ifndef ALLOWED
# define ALLOWED 0.003
#endif
#include "navier-stokes/centered.h"
#include "two-phase.h"
#include "navier-stokes/conserving.h"
#include "reduced.h"
#include "rising.c"
