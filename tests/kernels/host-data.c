// Kernels read the host's lists, heap arrays and tables, and other cells by their position.
// on: double

#include "agree.h"

typedef struct Link { double value; struct Link * next; } Link;

static double twice (double v) { return 2.*v; }
double (* const shapes[]) (double) = {sin, twice, sqrt};
float tenths[] = {0.1f, 0.2f, 0.3f};
short signs[] = {1, -2, 3};

static void searches (int n)
{
  double * knots = malloc (n*sizeof (double));
  for (int i = 0; i < n; i++)
    knots[i] = i/(double) n;
  AGREE ("search", int k = 0; while (k < n && knots[k] < b[]) k++; out[] = k;);
  // The counter ends one past the last index that the loop itself reads.
  AGREE ("after the search",
         int k;
         for (k = 1; k < n - 1; k++)
           if (knots[k - 1] > b[])
             break;
         out[] = knots[k];);
  free (knots);
}

int main()
{
  fill (16);
  searches (17);
  searches (1500);

  Link third = {3., NULL}, second = {0.5, &third}, first = {0.2, &second};
  AGREE ("linked list",
         out[] = 0.;
         for (Link * link = &first; link && link->value < b[]; link = link->next)
           out[] += link->value;);
  AGREE ("tables", int i = 2.*b[]; out[] = shapes[i] (b[]) + tenths[i] + signs[i];);
  AGREE ("a list in the loop", out[] = 0.; for (scalar s in {a, b}) out[] = 2.*out[] + s[1];);
  AGREE ("elsewhere", out[] = interpolate (a, 1. - x, 0.7*y););
  AGREE ("copies",
         coord p[2], q[2];
         memset (p, 0, sizeof p);
         p[1].y = a[];
         memcpy (q, p, sizeof p);
         out[] = q[0].x + q[1].y;);
}
