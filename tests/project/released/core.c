// Calls the released functions of these headers, by position and by the names of their parameters.
#include "run.h"
#include "input.h"
#include "vtk.h"
#include "maxruntime.h"

norm call_normf (scalar f)
{ return normf (f); }

stats call_statsf (scalar f)
{ return statsf (f); }

double call_change (scalar s, scalar before)
{ return change (s, before); }

void call_fields_stats (scalar * list)
{
  fields_stats ();
  fields_stats (list = list);
  fields_stats (list);
}

scalar call_lookup_field (const char * name)
{ return lookup_field (name); }

vector call_lookup_vector (const char * name)
{ return lookup_vector (name); }

double call_generic_limiter (double ratio, double beta)
{ return generic_limiter (ratio, beta); }

double call_minmod (double before, double here, double after)
{ return minmod (before, here, after); }

double call_sweby (double before, double here, double after)
{ return sweby (before, here, after); }

double call_superbee (double before, double here, double after)
{ return superbee (before, here, after); }

double call_minmod2 (double before, double here, double after)
{ return minmod2 (before, here, after); }

void call_gradients (scalar * f, vector * g)
{ gradients (f, g); }

void call_vorticity (const vector u, scalar omega)
{ vorticity (u, omega); }

Color call_colormap_color (double cmap[NCMAP][3], double val, double min, double max)
{ return colormap_color (cmap, val, min, max); }

void call_output_ppm (scalar f, FILE * fp, int n, const char * file, double min, double max,
    double spread, double z, bool linear, coord box[2], scalar mask, Colormap map,
    const char * opt, int fps, FILE * checksum)
{
  output_ppm (f);
  output_ppm (f = f, fp = fp, n = n, file = file, min = min, max = max, spread = spread, z = z,
    linear = linear, box = box, mask = mask, map = map, opt = opt, fps = fps, checksum = checksum);
  output_ppm (f, fp, n, file, min, max, spread, z, linear, box, mask, map, opt, fps, checksum);
}

void call_output_field (scalar * list, FILE * fp, int n, bool linear, coord box[2])
{
  output_field ();
  output_field (list = list, fp = fp, n = n, linear = linear, box = box);
  output_field (list, fp, n, linear, box);
}

void call_output_matrix (scalar f, FILE * fp, int n, bool linear, const char * file, coord box[2])
{
  output_matrix (f);
  output_matrix (f = f, fp = fp, n = n, linear = linear, file = file, box = box);
  output_matrix (f, fp, n, linear, file, box);
}

void call_output_grd (scalar f, FILE * fp, double Delta, bool linear, coord box[2], scalar mask)
{
  output_grd (f);
  output_grd (f = f, fp = fp, Delta = Delta, linear = linear, box = box, mask = mask);
  output_grd (f, fp, Delta, linear, box, mask);
}

void call_dump (const char * file, scalar * list, FILE * fp, bool unbuffered, bool zero)
{
  dump ();
  dump (file = file, list = list, fp = fp, unbuffered = unbuffered, zero = zero);
  dump (file, list, fp, unbuffered, zero);
}

bool call_restore (const char * file, scalar * list, FILE * fp)
{
  restore ();
  restore (file = file, list = list, fp = fp);
  return restore (file, list, fp);
}

void call_output_gfs (FILE * fp, scalar * list, const char * file, bool translate)
{
  output_gfs ();
  output_gfs (fp = fp, list = list, file = file, translate = translate);
  output_gfs (fp, list, file, translate);
}

void call_input_pgm (scalar s, FILE * fp, double ox, double oy, double width)
{
  input_pgm (s, fp);
  input_pgm (s = s, fp = fp, ox = ox, oy = oy, width = width);
  input_pgm (s, fp, ox, oy, width);
}

void call_input_grd (scalar s, FILE * fp, const char * file, double nodatavalue, bool linear,
    bool periodic[2], int smooth)
{
  input_grd (s);
  input_grd (s = s, fp = fp, file = file, nodatavalue = nodatavalue, linear = linear,
    periodic = periodic, smooth = smooth);
  input_grd (s, fp, file, nodatavalue, linear, periodic, smooth);
}

void call_output_cells (FILE * fp, coord c, double size)
{
  output_cells ();
  output_cells (fp = fp, c = c, size = size);
  output_cells (fp, c, size);
}

void call_output_vti (scalar * list, const char * file)
{
  output_vti ();
  output_vti (list = list, file = file);
  output_vti (list, file);
}

void call_output_vtk (scalar * list, int n, FILE * fp, bool linear)
{ output_vtk (list, n, fp, linear); }

void call_maxruntime (int * argc, char * argv[])
{ maxruntime (argc, argv); }

void call_origin (double x, double y, double z)
{
  origin ();
  origin (x = x, y = y, z = z);
  origin (x, y, z);
}

void call_size (double length)
{ size (length); }

ivec call_dimensions (int nx, int ny, int nz)
{
  dimensions ();
  dimensions (nx = nx, ny = ny, nz = nz);
  return dimensions (nx, ny, nz);
}

void call_init_grid (int n)
{ init_grid (n); }

void call_free_grid (void)
{ free_grid (); }

double call_smatrix_inverse (const int n, double m[n][n], double pivmin)
{ return smatrix_inverse (n, m, pivmin); }

void call_matrix_inverse3 (double m[3][3])
{ matrix_inverse3 (m); }

void * call_matrix_new (int rows, int columns, size_t item_size)
{ return matrix_new (rows, columns, item_size); }

void call_matrix_free (void * matrix)
{ matrix_free (matrix); }

double call_matrix_inverse (double ** matrix, int n, double pivmin)
{ return matrix_inverse (matrix, n, pivmin); }

double call_interpolate_linear (Point point, scalar s, double xp, double yp, double zp)
{
  interpolate_linear (point, s);
  interpolate_linear (point = point, s = s, xp = xp, yp = yp, zp = zp);
  return interpolate_linear (point, s, xp, yp, zp);
}

double call_interpolate (scalar s, double xp, double yp, double zp, bool linear)
{
  interpolate (s);
  interpolate (s = s, xp = xp, yp = yp, zp = zp, linear = linear);
  return interpolate (s, xp, yp, zp, linear);
}

void call_interpolate_array (scalar * list, coord * places, int count, double * values,
    bool linear)
{
  interpolate_array (list, places, count, values);
  interpolate_array (list = list, places = places, count = count, values = values,
    linear = linear);
  interpolate_array (list, places, count, values, linear);
}

void call_restriction_volume_average (Point point, scalar s)
{ restriction_volume_average (point, s); }

void call_face_average (Point point, vector v)
{ face_average (point, v); }

void call_restriction (scalar * list)
{ restriction (list); }

double call_bilinear (Point point, scalar s)
{ return bilinear (point, s); }

double call_quadratic (double own, double near, double far)
{ return quadratic (own, near, far); }

double call_biquadratic (Point point, scalar s)
{ return biquadratic (point, s); }

void call_refine_linear (Point point, scalar s)
{ refine_linear (point, s); }

void call_set_prolongation (scalar s, void (* method) (Point, scalar))
{ set_prolongation (s, method); }

void call_set_restriction (scalar s, void (* method) (Point, scalar))
{ set_restriction (s, method); }

void call_wavelet (scalar s, scalar w)
{ wavelet (s, w); }

void call_inverse_wavelet (scalar s, scalar w)
{ inverse_wavelet (s, w); }

void call_reset_perf (void)
{ reset_perf (); }

void call_update_perf (void)
{ update_perf (); }

timing call_timer_timing (timer started, int steps, size_t tnc, double * mpi)
{ return timer_timing (started, steps, tnc, mpi); }

void call_timer_print (timer started, int steps, size_t tnc)
{ timer_print (started, steps, tnc); }

int call_events (bool action)
{ return events (action); }

double call_dtnext (double largest)
{ return dtnext (largest); }

timer call_timer_start (void)
{ return timer_start (); }

double call_timer_elapsed (timer started)
{ return timer_elapsed (started); }

void call_periodic (int side)
{ periodic (side); }

void call_boundary_level (scalar * list, int l)
{ boundary_level (list, l); }

void call_set_dirty_stencil (scalar s)
{ set_dirty_stencil (s); }

double call_noise (void)
{ return noise (); }

void call_normalize (coord * direction)
{ normalize (direction); }

double call_zero (double before, double here, double after)
{ return zero (before, here, after); }

Array * call_array_new (void)
{ return array_new (); }

void * call_array_append (Array * array, const void * item, size_t bytes)
{ return array_append (array, item, bytes); }

void * call_array_shrink (Array * array)
{ return array_shrink (array); }

void call_array_free (Array * array)
{ array_free (array); }

void call_delete (scalar * list)
{ delete (list); }

void call_reset (void * list, double value)
{ reset (list, value); }

void call_scalar_clone (scalar clone, scalar original)
{ scalar_clone (clone, original); }

scalar * call_list_clone (scalar * list)
{ return list_clone (list); }

bool call_is_vertex_scalar (scalar s)
{ return is_vertex_scalar (s); }

scalar * call_list_prepend (scalar * list, scalar s)
{ return list_prepend (list, s); }

scalar * call_list_concat (scalar * head, scalar * tail)
{ return list_concat (head, tail); }

int call_list_lookup (scalar * list, scalar wanted)
{ return list_lookup (list, wanted); }

vector * call_vectors_from_scalars (scalar * list)
{ return vectors_from_scalars (list); }

tensor * call_tensors_from_vectors (vector * list)
{ return tensors_from_vectors (list); }

void call_list_print (scalar * list, FILE * stream)
{ list_print (list, stream); }

void call_run (void)
{ run (); }

Colormap maps[] = {jet, cool_warm, gray, blue_white_red, randomap};

int call_locate (void)
{ return locate (0.5).level + locate (xp = 0.5, yp = 0.5, zp = 0.).level; }

scalar T[];
T[left] = dirichlet (1.);
T[right] = neumann (0.);
T[top] = navier (0., 0.1);

int main (void) {}
