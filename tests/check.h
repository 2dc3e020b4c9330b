// Assertions for unit tests.
#ifndef TEGU_TESTS_CHECK_H
#define TEGU_TESTS_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check_at((condition), #condition, __FILE__, __LINE__)

static inline void check_at(bool holds, const char *condition, const char *file, int line) {
  if (!holds) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(1);
  }
}

#endif
