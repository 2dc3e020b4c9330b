// C11 and its GNU forms, with system headers, come through unchanged.
// on: cpu
#include <assert.h>
#include <complex.h>
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <wchar.h>

typedef struct Link Link;
struct Link {
  Link * next;
  union { int whole; unsigned char bytes[4]; };
  struct { unsigned low : 3, : 2, high : 3; } bits;
  double grid[2][2];
};
enum Colour { RED = -1, GREEN, BLUE = sizeof (Link *) > 2 ? 1 << 3 : 0 };
_Static_assert (BLUE == 8, "folded");

static int twice (int n) { return 2*n; }
static int (* chooser (void)) (int) { return twice; }
static int (* const table[]) (int) = {[1] = twice, abs};

static double total (int count, ...)
{
  va_list more;
  va_start (more, count);
  double sum = 0.;
  while (count--)
    sum += va_arg (more, double);
  va_end (more);
  return sum;
}

static double corner (int n, double square[n][n]) { return square[n - 1][n - 1]; }

static const char * kind (int n)
{
  switch (n) {
  case 0 ... 3: return "small";
  case 'a': n++; __attribute__((fallthrough));
  default:
    if (n > 50)
      goto large;
  }
  return "middling";
 large:
  return "lar" "ge\x21";
}

int main()
{
  Link link = {.whole = 5, .bits.high = 6, .grid = {{1}, [1][1] = 4}}, * self = &link;
  int face = 1, new = 2, in = 3, event = 4, vertex = 5, trace = 6, macro = 7, attribute = 8;
  register int words = face + new + in + event + vertex + trace + macro + attribute;
  int ranged[] = {[0 ... 2] = 7, 9};
  char text[] = "a\tb";
  fprintf (stderr, "%d %d %g %d %zu %d %zu\n", self->whole, link.bits.high, corner (2, link.grid),
           words, sizeof ranged/sizeof *ranged, ranged[2], sizeof text);
  fprintf (stderr, "%d %d %d %g\n", chooser() (4), table[1] (5), (*table[2]) (-6), total (2, 1., 0x1p1));
  fprintf (stderr, "%s %s %s %d\n", kind (2), kind (9), kind ('a'), GREEN);
  double complex root = csqrt (-4. + 0.*I);
  __typeof__ (root) same = root*root;
  __auto_type half = 1/2.;
  atomic_int counter = 0;
  counter++;
  fprintf (stderr, "%g %g %g %d\n", cimag (root), __real__ same, half, counter);
  fprintf (stderr, "%d %d %d %d\n", ({ int t = 3; t*t; }), _Generic (half, double: 1, default: 0),
           (int) offsetof (Link, bytes[1]) - (int) sizeof (Link *), errno*0 ?: - -3);
  fprintf (stderr, "%" PRId64 " %d %d %d\n", INT64_C (1) << 40, 1 - (2 - 3), !!isdigit ('4'),
           (int) wcslen (L"wide"));
  assert (isfinite (half) && __func__[0] == 'm');
}
