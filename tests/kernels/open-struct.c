// A struct may end in an array that is longer than its type says.
// on: double
// fallbacks: 1
// flags: -fno-sanitize=bounds
#include "agree.h"

typedef struct { int n; double values[1]; } Table;
typedef struct { int tag; Table table; } Wrapped;

static void fill_table (Table * table, int n)
{
  table->n = n;
  for (int k = 0; k < n; k++)
    table->values[k] = sq (k + 1.);
}

int main()
{
  fill (16);
  Wrapped * heap = malloc (sizeof *heap + 40*sizeof (double));
  Table * table = &heap->table;
  fill_table (table, 40);
  AGREE ("by a counter", out[] = 0.; for (int k = 0; k < table->n; k++) out[] += a[]*table->values[k];);
  AGREE ("by a bounded index", out[] = heap->table.values[(int) (16.*b[]) & 31];);
  AGREE ("by any index, on the host", out[] = table->values[(int) (16.*b[])];);
  free (heap);

  union { Table table; double room[41]; } padded;
  fill_table (&padded.table, 40);
  AGREE ("in a union", out[] = padded.table.values[(int) (16.*b[])];);
  double room[41];
  fill_table ((Table *) room, 40);
  AGREE ("in an array", out[] = ((Table *) room)->values[(int) (16.*b[])];);
}
