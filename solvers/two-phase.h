/**
# Two immiscible fluids

With [navier-stokes/centered.h](navier-stokes/centered.h), this follows fluid 1
($f = 1$) and fluid 2 ($f = 0$) by [volume of fluid](vof.h).
[two-phase-generic.h](two-phase-generic.h) gives them their properties. */

#include "vof.h"

scalar f[], * interfaces = {f};

#include "two-phase-generic.h"
