// on: double single
#include "../oldroyd.c"
