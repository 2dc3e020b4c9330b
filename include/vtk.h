/**
# Files for ParaView and VisIt

`output_vti` adds the cells' values at the current time to the series `FILE.pvd`. `output_vtk`
samples a plane and writes it as text, in VTK's legacy format. */

#include "grid/io/io.h"

static inline void output_vti (scalar * list = all, const char * file = "fields")
{
  tegu_output_vti (list, file);
}

static inline void output_vtk (scalar * list, int n, FILE * fp, bool linear)
{
  tegu_output_vtk (list, n, fp, linear);
}
