/**
What the programs of `generate --host` share: their fields, and the functions that reach variables
and fields in roundabout ways. Each seed starts from the same state. */

#include "utils.h"
#include <setjmp.h>
#include <stdint.h>

scalar a[], b[], c[];
scalar held;   // a copy of a local field's handle
void * stored; // a pointer to a local variable
int k, seed;
jmp_buf landing;

typedef struct { int last, sum, spare[2]; } Tally;
typedef struct { double (* read) (const char *); const char * name; } Reader;

// All that a seed prints goes through here, and steers what follows.
void note (long long value)
{
  printf ("%d: %lld\n", seed, value);
  k = (k + (int) ((unsigned long long) value % 5)) % 7;
}

// This reads on the host, so it trusts no kernel.
double weigh (scalar s)
{
  double sum = 0.;
  foreach (serial, reduction(+:sum))
    sum += s[]*(1 + point.i + 11*point.j);
  return sum;
}

double weigh_named (const char * name)
{
  return weigh (lookup_field (name));
}

double weigh_all (void)
{
  double sum = 0.;
  for (scalar s in all)
    sum += weigh (s);
  return sum;
}

double weigh_held (void)
{
  return weigh (held);
}

const char * wanted; // the name that a callback looks for

double slope_by_name (double left, double centre, double right)
{
  return weigh_named (wanted);
}

int order_by_name (const void * first, const void * second)
{
  note (weigh_named (wanted));
  return 0;
}

void hook_on_own (scalar s)
{
  note (weigh (s));
}

void hook_on_held (scalar s)
{
  note (weigh (held));
}

void store (void * address)
{
  stored = address;
}

void add_last (Tally * tally)
{
  tally->sum += tally->last;
}

void add_to (int * sums, int value)
{
  sums[1] += value;
}

int doubled (const int * value)
{
  return 2*(*value);
}

void leave (void)
{
  longjmp (landing, 1);
}

// Runs it further down the stack.
void call_deeper (void (* function) (void))
{
  volatile char padding[1024] = {0};
  function();
  k += padding[0];
}

// A result that a jump has left behind would land among these zeros.
void watch_stack (void)
{
  volatile char zeros[8192] = {0};
  int count = 0, stray = 0;
  foreach (reduction(+:count))
    count++;
  note (count);
  for (int i = 0; i < 8192; i++)
    stray += zeros[i];
  note (stray);
}

// A snapshot, a new grid, and the snapshot's values on it.
void restart (void)
{
  dump ("snapshot", {a, b, c});
  init_grid (2);
  note (restore ("snapshot", {a, b, c}));
}

void run_seed (int number, void (* program) (void))
{
  seed = number, k = number % 7;
  init_grid (8);
  foreach (serial)
    a[] = (7*point.i + 13*point.j) % 101, b[] = point.i*point.j % 97, c[] = (point.i + 5*point.j) % 89;
  program();
  note (weigh_all());
  printf ("%d: end\n", seed);
  fflush (stdout);
}
