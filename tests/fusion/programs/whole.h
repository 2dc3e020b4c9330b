/**
Included before a workload, this ends its run by writing every value of every field to the file
`$FIELDS`. If that exists, the run is compared with it instead: for each field it prints the largest
difference at any point, over the field's largest magnitude. */

#include "stopwatch.h"

double difference_from (FILE * file, scalar field)
{
  double largest = 1e-30, worst = 0.;
  foreach (serial, noauto) {
    real stored = 0.;
    double apart = fread (&stored, sizeof stored, 1, file) == 1 ? fabs (field[] - stored) : HUGE;
    if (!(apart <= worst))
      worst = isnan (apart) ? HUGE : apart;
    if (fabs (field[]) > largest && field[] != nodata)
      largest = fabs (field[]);
  }
  return worst/largest;
}

bool lap_with_fields (const char * name, int step, scalar watched)
{
  if (!lap (name, step, watched))
    return false;
  FILE * earlier = fopen (getenv ("FIELDS"), "r");
  FILE * file = earlier ? earlier : fopen (getenv ("FIELDS"), "w");
  assert (file);
  for (scalar field in all)
    if (earlier)
      printf ("field %s %.2g\n", field.name, difference_from (file, field));
    else
      foreach (serial, noauto) {
        real value = field[];
        fwrite (&value, sizeof value, 1, file);
      }
  fclose (file);
  return true;
}

#define lap lap_with_fields
