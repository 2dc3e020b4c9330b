/**
# Gauges

A gauge records fields at a fixed position in the file `name`. The first line is `desc`, if there is
one. Each call of `output_gauges()` adds a line with the time and the value of each field in the
gauge's cell. Interpolation would mix the height of dry land into a level near the shore. A gauge
outside the domain records nothing. The array ends with a null name:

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

static void tegu_gauge_failed (const char * name)
{
  fprintf (stderr, "tegu: error: cannot write the gauge ");
  perror (name);
  exit (1);
}

/**
Adds a line with the time and some values to `*file`, which the first call opens. */

static void tegu_record_values (const char * name, const char * title, FILE ** file,
                                const double * values, int count)
{
  if (pid() != 0)
    return;
  if (!*file) {
    if (!(*file = fopen (name, "w")))
      tegu_gauge_failed (name);
    if (title)
      fprintf (*file, "%s\n", title);
  }
  if (count > 0 && values[0] != nodata) {
    fprintf (*file, "%g", t);
    for (int column = 0; column < count; column++)
      fprintf (*file, " %g", values[column]);
    fputc ('\n', *file);
  }
  if (fflush (*file))
    tegu_gauge_failed (name);
}

void output_gauges (Gauge * gauges, scalar * list)
{
  int count = 0, columns = list_len (list);
  while (gauges[count].name)
    count++;
  coord * places = qcalloc (count + 1, coord);
  double * values = qcalloc ((size_t) count*columns + 1, double);
  for (int n = 0; n < count; n++)
    places[n] = (coord){gauges[n].x, gauges[n].y};
  interpolate_array (list, places, count, values);
  for (int n = 0; n < count; n++)
    tegu_record_values (gauges[n].name, gauges[n].desc, &gauges[n].fp, values + n*columns, columns);
  free (places), free (values);
}
