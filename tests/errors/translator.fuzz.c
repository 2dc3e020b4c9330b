// The translator under libFuzzer. Each input follows a core that is as small as it can be, and its
// first byte chooses the options.
#include "ast/translate.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char CORE[] =
    "typedef struct { int i; } scalar; typedef struct { scalar %s; } vector;"
    "typedef struct { vector %s; } tensor; typedef struct { double x, y, z; } coord;"
    "typedef struct { int i, j, k, level, l; } Point; typedef int bid; typedef struct F FILE;"
    "enum { right, left, top, bottom, front, back, TEGU_MAX_FIELDS = 64,"
    "  TEGU_MAX_CONSTANTS = 64, TEGU_MAX_HANDLES = 128, NULL = 0, HUGE };"
    "struct { char *name; int block; coord d; void *boundary[6], *boundary_homogeneous[6]; }"
    "  tegu_fields[128];"
    "typedef struct { char *name, *file; int line, last, first;"
    "  void *action, *specs[3], *steps, *times; } TeguEvent;"
    "scalar tegu_constant(int, double), *all; FILE *stderr; int nl, _layer, N, nboundary;"
    "double dt; int abs(int), errno, fprintf(), max(), omp_get_thread_num(); void "
    "tegu_assertion_failed(char *, int, char *);"
    "macro POINT_VARIABLES() { double Delta = 1, Delta_x, Delta_y, Delta_z, x = ig, y, z;"
    "  int level; coord child; }"
    "double dirichlet(double v, Point point = point, scalar s = _s) { return 2*v - s[]; }"
    "macro double dirichlet_homogeneous(double v, scalar s = _s) { return -s[]; }\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const axes[] = {"x", "x, y", "x, y, z"};
  if (size == 0)
    return 0;
  unsigned choice = *data++;
  size--;
  TranslateOptions options = {.dimension = 1 + (int)(choice % 3),
                              .multigrid = choice & 1,
                              .layers = choice & 2,
                              .device = choice & 4,
                              .single_precision = choice & 4 && choice < 128,
                              .openmp = choice & 8,
                              .mpi = choice & 16,
                              .whole_program = choice & 32,
                              .check = choice & 64};
  char core[sizeof CORE + 32];
  size_t length = snprintf(core, sizeof core, CORE, axes[choice % 3], axes[choice % 3]);
  char *source = malloc(length + size);
  memcpy(source, core, length);
  memcpy(source + length, data, size);
  Translation result = translate(source, length + size, &options);
  // A refusal has its reason, and the core alone is never refused.
  if (!result.code && (size == 0 || !strstr(result.messages, ": error: ")))
    abort();
  translation_free(&result);
  free(source);
  return 0;
}

typedef struct {
  size_t start, length;
} Piece;

static bool belongs(uint8_t c, bool is_line) {
  return is_line ? c != '\n' : isalnum(c) || c == '_';
}

// The line, or else the word or sign, at a random place.
static Piece pick(const uint8_t *data, size_t size, bool is_line, unsigned *seed) {
  size_t start = 1 + rand_r(seed) % (size - 1), end = start + 1;
  if (belongs(data[start], is_line)) {
    while (start > 1 && belongs(data[start - 1], is_line))
      start--;
    while (end < size && belongs(data[end], is_line))
      end++;
  }
  return (Piece){start, end - start};
}

// Changed bytes seldom get past the parser, so most mutations move whole words and lines.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  enum { MAX_PIECE = 200 };
  int how = rand_r(&seed) % 8;
  if (size < 2 || how >= 6)
    return LLVMFuzzerMutate(data, size, room);
  Piece old = pick(data, size, how & 1, &seed), new = pick(data, size, how & 1, &seed);
  old.length = how / 2 == 1 ? 0 : old.length;
  new.length = how / 2 == 2 ? 0 : new.length;
  if (new.length > MAX_PIECE || size - old.length + new.length > room)
    return LLVMFuzzerMutate(data, size, room);
  uint8_t moved[MAX_PIECE];
  memcpy(moved, data + new.start, new.length);
  memmove(data + old.start + new.length, data + old.start + old.length,
          size - old.start - old.length);
  memcpy(data + old.start, moved, new.length);
  return size - old.length + new.length;
}
