/**
Included before a workload, this ends its run with a digest of every bit of every field. */

#include "stopwatch.h"

bool lap_with_digest (const char * name, int step, scalar watched)
{
  if (!lap (name, step, watched))
    return false;
  stats s = statsf (watched);
  uint64_t digest = 0;
  for (scalar field in all)
    foreach (serial, noauto) {
      union { double value; uint64_t bits; } cell = {field[]};
      digest = (digest ^ cell.bits)*1099511628211u + (digest >> 32);
    }
  fprintf (stderr, "reductions %a %a, fields %d, digest %llx\n", s.sum, s.stddev, list_len (all),
           (unsigned long long) digest);
  return true;
}

#define lap lap_with_digest
