// on: double single
#include "../viscous-heating.c"
