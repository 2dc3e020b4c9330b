// What headers need to share a table between the cells of a loop.
#include "grid/ranks.h"
#include "grid/tables.h"
