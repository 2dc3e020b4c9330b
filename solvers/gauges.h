/**
# Gauges

A gauge records fields at a fixed position in the file `name`. The first line is `desc`, if there is
one. Each call of `output_gauges()` adds a line with the time and the interpolated value of each
field. A gauge outside the domain records nothing. The array ends with a null name:

~~~c
Gauge gauges[] = {{"harbour", 0.3, 0.7, "At the harbour mouth"}, {NULL}};
event record (i++) output_gauges (gauges, {eta});
~~~
*/

typedef struct {
  char * name;
  double x, y;
  char * desc;
  FILE * fp;
} Gauge;

static void tegu_gauge_failed (const Gauge * gauge)
{
  fprintf (stderr, "tegu: error: cannot write the gauge ");
  perror (gauge->name);
  exit (1);
}

static void tegu_gauge_record (Gauge * gauge, const double * values, int count)
{
  if (!gauge->fp) {
    if (!(gauge->fp = fopen (gauge->name, "w")))
      tegu_gauge_failed (gauge);
    if (gauge->desc)
      fprintf (gauge->fp, "%s\n", gauge->desc);
  }
  if (count > 0 && values[0] != nodata) {
    fprintf (gauge->fp, "%g", t);
    for (int field = 0; field < count; field++)
      fprintf (gauge->fp, " %g", values[field]);
    fputc ('\n', gauge->fp);
  }
  if (fflush (gauge->fp))
    tegu_gauge_failed (gauge);
}

void output_gauges (Gauge * gauges, scalar * list)
{
  double values[list_len (list) + 1];
  for (Gauge * gauge = gauges; gauge->name; gauge++) {
    int count = 0;
    for (scalar s in list)
      values[count++] = interpolate (s, gauge->x, gauge->y);
    if (pid() == 0)
      tegu_gauge_record (gauge, values, count);
  }
}
