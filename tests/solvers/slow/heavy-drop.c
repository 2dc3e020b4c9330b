// on: double single
#include "../heavy-drop.c"
