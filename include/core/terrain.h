// What solvers/terrain.h takes from the library.
#include "grid/terrain/terrain.h"
