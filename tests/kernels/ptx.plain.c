// Prints NVRTC's PTX for the source on standard input. The arguments are NVRTC's options.
#include "tests/check.h"

#include <nvrtc.h>

int main(int argc, char **argv) {
  static char source[1 << 20];
  CHECK(fread(source, 1, sizeof source - 1, stdin) > 0 && feof(stdin));
  nvrtcProgram program = NULL;
  size_t size = 0;
  CHECK(nvrtcCreateProgram(&program, source, "kernel", 0, NULL, NULL) == NVRTC_SUCCESS);
  CHECK(nvrtcCompileProgram(program, argc - 1, (const char **)argv + 1) == NVRTC_SUCCESS);
  CHECK(nvrtcGetPTXSize(program, &size) == NVRTC_SUCCESS);
  char *ptx = malloc(size);
  CHECK(ptx && nvrtcGetPTX(program, ptx) == NVRTC_SUCCESS);
  fputs(ptx, stdout);
  free(ptx);
  return 0;
}
