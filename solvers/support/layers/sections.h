/**
# The discharge through a section

Part of [hydro.h](../../layered/hydro.h), in 2D. `segment_flux()` stores in `flux[k]` the integral
of $h_k u_k \cdot n$ along a segment, and returns the sum over the layers. The normal $n$ points to
the left of someone who walks from the first end to the second. */

#if dimension == 2

double segment_flux (coord segment[2], double * flux, scalar h, vector u)
{
  coord normal = {segment[0].y - segment[1].y, segment[1].x - segment[0].x, 0.};
  normalize (&normal);
  double sums[nl];
  memset (sums, 0, sizeof sums);
  foreach_segment (segment, piece, reduction(+:sums[:nl])) {
    double length = Delta/Delta_x*hypot ((piece[1].x - piece[0].x)*(fm.y[] + fm.y[0,1])/2.,
                                         (piece[1].y - piece[0].y)*(fm.x[] + fm.x[1])/2.);
    foreach_layer()
      for (int tip = 0; tip < 2; tip++) {
        double speed = 0., px = piece[tip].x, py = piece[tip].y;
        foreach_dimension()
          speed += normal.x*interpolate_linear (point, u.x, px, py, 0.);
        sums[point.l] += length/2.*speed*interpolate_linear (point, h, px, py, 0.);
      }
  }
  double total = 0.;
  for (int layer = 0; layer < nl; layer++)
    total += flux[layer] = sums[layer];
  return total;
}

/**
Like [gauges](../../gauges.h), sections come in an array that ends with a null name. Each call of
`output_fluxes()` adds a line to their files: the time, the total, and the share of each layer. */

typedef struct {
  char * name;
  coord s[2];
  char * desc;
  FILE * fp;
} Flux;

void output_fluxes (Flux * fluxes, scalar h, vector u)
{
  double values[nl + 1];
  for (Flux * section = fluxes; section->name; section++) {
    values[0] = segment_flux (section->s, values + 1, h, u);
    tegu_record_values (section->name, section->desc, &section->fp, values, nl + 1);
  }
}

#endif
