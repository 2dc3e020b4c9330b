/**
Fields from pictures and from GIS rasters. Each rank reads the whole file. */

#include "utils.h"
#include "grid/io/io.h"

static inline void input_pgm (scalar s, FILE * fp, double ox = 0., double oy = 0.,
                              double width = L0)
{
  tegu_input_pgm (s, fp, ox, oy, width);
}

#define TEGU_NOT_GIVEN (-1e300)

static inline void input_grd (scalar s, FILE * fp = stdin, const char * file = NULL,
                              double nodatavalue = TEGU_NOT_GIVEN, bool linear = false,
                              bool periodic[2] = {Period.x, Period.y}, int smooth = 0)
{
  tegu_input_grd (s, fp, file, nodatavalue == TEGU_NOT_GIVEN ? NULL : &nodatavalue, linear,
                  periodic, smooth);
}
