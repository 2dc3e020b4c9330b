// on: double single
#include "../solid-pipe.c"
