// Reductions of each integer type, against a plain loop over the same numbers.
#include <limits.h>
#include <stdint.h>

// Numbers with all their bits in use, so that signed and unsigned order differ.
#define NUMBER(i, j) ((uint64_t) (16*(i) + (j))*0x9e3779b97f4a7c15 ^ 1)
#define STEP(name, T, k) { T v = (T) (k);                                                   \
    name##_low = min (name##_low, v); if (v > name##_high) name##_high = v;                 \
    name##_sum += (T) ((k) % 5); }
#define START(name, T, LEAST, MOST) T name##_low = MOST, name##_high = LEAST, name##_sum = 1;
#define CLAUSES(name, ...) \
  reduction(min:name##_low) reduction(max:name##_high) reduction(+:name##_sum)
#define AT_POINT(name, T, ...) STEP (name, T, NUMBER (point.i - GHOSTS, point.j - GHOSTS))
#define COMPARE(name, T, LEAST, MOST) {                                                     \
    START (plain, T, LEAST, MOST)                                                           \
    for (int n = 0; n < 256; n++)                                                           \
      STEP (plain, T, NUMBER (n/16, n % 16))                                                \
    if (pid() == 0)                                                                         \
      fprintf (stderr, "%s %d %d %d\n", #T, name##_low == plain_low,                        \
               name##_high == plain_high, name##_sum == plain_sum); }

#define TYPES(X)                                                                            \
  X (b, bool, false, true) X (c, char, CHAR_MIN, CHAR_MAX) X (i8, int8_t, INT8_MIN, INT8_MAX) \
  X (u8, uint8_t, 0, UINT8_MAX) X (i16, short, SHRT_MIN, SHRT_MAX) X (u16, uint16_t, 0, UINT16_MAX) \
  X (i32, int, INT_MIN, INT_MAX) X (u32, unsigned, 0, UINT_MAX) X (i64, long, LONG_MIN, LONG_MAX) \
  X (u64, size_t, 0, SIZE_MAX) X (ull, unsigned long long, 0, ULLONG_MAX)

int main()
{
  init_grid (16);
  TYPES (START)
  foreach (TYPES (CLAUSES)) {
    TYPES (AT_POINT)
  }
  TYPES (COMPARE)

  uint64_t last[12] = {0};
  foreach (reduction(max:last[:12])) {
    int k = point.j % 12;
    last[k] = max (last[k], (uint64_t) (point.i - GHOSTS) << 60);
  }
  if (pid() == 0)
    fprintf (stderr, "array %d\n", (int) (last[11] >> 60));
}
