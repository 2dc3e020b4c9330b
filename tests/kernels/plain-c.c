// Plain C in kernels gives what the C compiler gives on the host.
// on: double single

#include "agree.h"

typedef struct { double weight; int count; coord at; } Sample;
typedef struct { double key; double (* slope) (Point, scalar); } Choice;

static const double primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
double matrix[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
Sample samples[5];

foreach_dimension()
static double slope_x (Point point, scalar s) { return s[1] - s[-1]; }

static int bucket (double v, int n) { return (int) ((v + 1.)*8.) % n; }

static Sample heavier (Sample p, Sample q) { return p.weight > q.weight ? p : q; }

static void order (double * low, double * high)
{
  if (*low > *high)
    swap (double, *low, *high);
}

static int first_above (Point point, scalar s, double level)
{
  for (int i = -2; i <= 2; i++)
    for (int j = -1; j <= 1; j++) {
      if (s[i/2,j] < -0.8)
        break;
      if (s[clamp (i, -1, 1),j] > level)
        return 10*i + j;
    }
  return 99;
}

static double trace_of_square (int n, double m[n][n])
{
  double sum = 0.;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      sum += m[i][j]*m[j][i];
  return sum;
}

static double power (double v, int n) { return n ? v*power (v, n - 1) : 1.; }

static double skipping (double u, double v)
{
  for (int i = 0; i < 3; i++)
    if ((u += v) > 1.)
      goto done;
  u = - u;
 done:
  return u;
}

static double weight (int i)
{
  static const double weights[] = {0.5, 0.25, 2., 4., -1., 3.};
  return weights[i];
}

static void structs_and_pointers (void)
{
  AGREE ("structs",
         Sample p = {a[], 1, {x, y}}, q = {.weight = b[], .count = 2};
         Sample r = heavier (p, q);
         out[] = r.weight*r.count + r.at.y;);
  AGREE ("pointers to locals",
         double u = a[], v = b[], * larger = u > v ? &u : &v;
         *larger *= 0.25;
         order (&u, &v);
         out[] = u - 2.*v;);
  AGREE ("pointers to cells", out[] = a[]; real * p = &out[]; *p += b[]; out[] *= *p;);
  AGREE ("walking pointer",
         double w[6] = {a[], b[], a[1], b[1], 9.}, * p = w;
         while (*p < 0.75) p++;
         out[] = (p - w) + *p;);
  AGREE ("function pointers",
         Choice p = {a[], slope_x}, q = {b[], slope_y};
         if (p.key < q.key) swap (Choice, p, q);
         out[] = p.slope (point, a) + 3.*q.slope (point, b) + (p.slope == slope_x););
  AGREE ("fields by cell", scalar s = a[] > 0. ? a : b; out[] = s[1] + s[];);
}

static void arrays (int n)
{
  double * heap = malloc (n*sizeof (double)), stack[n];
  for (int i = 0; i < n; i++)
    heap[i] = i*0.5, stack[i] = 1. - i;
  for (int i = 0; i < 5; i++)
    samples[i] = (Sample){i + 0.5, 7 - i, {i, 2*i}};
  AGREE ("tables",
         out[] = primes[bucket (a[], 8)] + weight (bucket (b[], 6)) +
         matrix[bucket (a[], 3)][bucket (b[], 4)] + stack[bucket (a[], n)];);
  AGREE ("table of structs", Sample s = samples[bucket (a[], 5)]; out[] = s.weight*s.count + s.at.y;);
  AGREE ("heap", double sum = 0.; for (int i = 0; i < n; i++) sum += heap[i]*(a[] + i); out[] = sum;);
  AGREE ("gathered",
         coord kept[9]; int count = 0;
         foreach_neighbor (1)
           if (a[] > 0.)
             kept[count].x = x, kept[count++].y = a[];
         out[] = 0.;
         for (int i = 0; i < count; i++)
           out[] += (i + 1)*kept[i].x*kept[i].y;);
  AGREE ("variable lengths",
         double m[n][n];
         for (int i = 0; i < n; i++)
           for (int j = 0; j < n; j++)
             m[i][j] = i*a[] - j*b[];
         out[] = trace_of_square (n, m) + sizeof m/sizeof m[0][0];);
  free (heap);
}

static void control (void)
{
  AGREE ("switch",
         double v = 0.;
         switch (bucket (a[], 7)) {
         case 0: v = 1.;
           __attribute__((fallthrough));
         case 1: v += b[]; break;
         default: v = -3.; break;
         case 4: case 5: if (b[] > 0.5) break; v = a[1];
         }
         out[] = v;);
  AGREE ("early returns", out[] = first_above (point, a, b[]););
  AGREE ("continue", out[] = 1.; if (a[] > 0.) continue; out[] = b[];);
  AGREE ("recursion", out[] = power (a[], 3););
  AGREE ("goto", out[] = skipping (a[], b[]););
  AGREE ("iteration",
         double p = 1., q = b[] + 2.; int turns = 0;
         do { double r = p; p = q; q = r + q; if (turns++ == 3) continue; } while (q < 40.*(a[] + 2.));
         out[] = p + turns;);
  AGREE ("integers",
         unsigned h = point.i*2654435761u + point.j; h ^= h >> 15;
         long long wide = (long long) h*point.j; unsigned char low = h; bool odd = h & 4;
         out[] = h % 13 + wide % 7 + low + odd + (point.i - 9)/2 + (point.j - 9) % 3 + abs (~point.i););
  AGREE ("maths",
         out[] = pow (b[], 1.5) + atan2 (a[], b[] + 1.) + fmod (a[], 0.5) + erf (a[]) + floor (3*a[]) +
         fmax (a[], b[]) + hypot (x, y) + isnan (a[]) + isfinite (b[]) + lround (a[]) + exp (L0););
  AGREE ("offsets by cell", int i = a[] > 0. ? 1 : -1; out[] = b[i] + b[0,- i] + a[(b[] > 0.5)];);
  AGREE ("own writes at any offset",
         int i = (int) (2.*b[]) - 1;
         out[] = a[];
         out[] += a[i,i] + out[(int) (b[]/2.)];);
}

int main()
{
  fill (16);
  structs_and_pointers();
  arrays (3);
  arrays (5);
  control();
}
