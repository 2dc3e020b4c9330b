// An expression in a string has the value that C gives it, on the host and in a kernel.
#include "view.h"

scalar f[];
vector u[];

#define CHECK(text, value) {                                \
    TeguQuantity quantity = tegu_quantity (text);           \
    scalar found = quantity.field;                          \
    double worst = 0.;                                      \
    foreach (cpu, reduction(max:worst))                     \
      worst = max (worst, fabs (found[] - (value)));        \
    fprintf (stderr, "%s: %s\n", text, worst < 1e-12 ? "right" : "wrong"); \
    tegu_drop_quantity (quantity);                          \
  }
#define AS_IN_C(value) CHECK (#value, value)

int main()
{
  init_grid (4);
  t = 1.5;
  tegu_view_hold_traps();
  foreach()
    f[] = x - 2.*y, u.x[] = y, u.y[] = x*y;
  AS_IN_C (1 - 2 - 3*x/y/4 + -f[]);
  AS_IN_C (sqrt(u.x[]*u.x[] + u.y[]*u.y[]));
  AS_IN_C ((f[1] - f[0,-1])/(2.*Delta) + level*t);
  AS_IN_C (x < 0.5 ? 1 : y >= 0.5 ? 2 : pi);
  AS_IN_C ((x > 0.3 && y != 0.125) || !(x <= y) || x == 0.125);
  AS_IN_C (atan2(x, y) + min(x, y)*max(x, 1e-1) + pow(x, y) + sq(x) + floor(4*x) + erf(x) + erfc(y));
  AS_IN_C (exp(x) + log(x) + log10(y) + sin(x) + cos(y) + tan(x) + asin(x) + acos(y) + atan(x));
  AS_IN_C (sinh(x) + cosh(y) + tanh(x) + asinh(y) + acosh(1 + x) + atanh(y) + fabs(f[]));
  CHECK ("-x^2^3 + 2^-y + abs(f) + ln(u.x)", - pow (x, 8.) + pow (2., - y) + fabs (f[]) + log (y));
  CHECK ("log(x - 0.375) + 1/(y - 0.125)", x < 0.5 || y < 0.25 ? nodata : log (x - 0.375) + 1./(y - 0.125));
  fprintf (stderr, "%d fields\n", list_len (all));
}
