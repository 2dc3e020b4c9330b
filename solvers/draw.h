/**
# Drawing

The drawing commands are part of [view.h](../include/view.h). */

#include "view.h"
