// The `tegu` command.
#include <stdio.h>

int main(void) {
  puts("tegu " TEGU_VERSION);
  return 0;
}
