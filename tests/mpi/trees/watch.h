// Included after an adaptive workload. At each step it prints a digest of the mesh, which any
// change of a leaf alters, and a weighted norm of each of the program's fields.

event watch (i++)
{
  unsigned digest = 0;
  foreach (reduction(+:digest)) {
    unsigned place = (((level*31u + point.i)*0x9e3779b1u + point.j)*0x85ebca77u + point.k)*0xc2b2ae3du;
    digest += place ^ place >> 15;
  }
  fprintf (stderr, "step-%d-leaves-%ld-mesh-%08x", i, (long) grid->tn, digest);
  for (scalar s in all) {
    double norm = 0.;
    foreach (reduction(+:norm))
      norm += s[] == nodata ? 0. : fabs (s[])*(1. + x + 2.*y + 3.*z)*dv();
    fprintf (stderr, " %.15g", norm);
  }
  fputc ('\n', stderr);
}
