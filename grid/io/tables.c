// Fields sampled on a plane and written as numbers: for gnuplot, GIS programs and legacy VTK.
#include "base/report.h"
#include "grid/io/domain.h"
#include "grid/io/failure.h"
#include "grid/io/sample.h"
#include "grid/ranks.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
  const char *what;
  TeguPlane plane;
  const scalar *fields;
  int field_count;
  coord corner; // as the user gave it
  double step;  // between points
  void **samples;
} Table;

static double entry(const Table *table, int field, int i, int j) {
  return tegu_real(table->samples[field], (int64_t)i * table->plane.count[1] + j);
}

static void output(Table *table, const char *path, FILE *stream,
                   void (*write)(FILE *stream, const void *table)) {
  table->field_count = tegu_require_fields(table->what, table->fields);
  table->samples = tegu_allocate(table->field_count + 1, sizeof *table->samples);
  for (int field = 0; field < table->field_count; field++)
    table->samples[field] = tegu_sample_values(&table->plane, table->fields[field]);
  if (tegu_rank == 0)
    tegu_write_output(table->what, path, stream, write, table);
  for (int field = 0; field < table->field_count; field++)
    free(table->samples[field]);
  free(table->samples);
}

// How many steps fit in a length; none if there is no step.
static double steps_in(double length, double step) {
  return step != 0 ? trunc(length / step) : 0.;
}

static Table table_of(const char *what, const scalar *fields, coord corner, double step,
                      double columns, double rows, bool linear) {
  const coord box[2] = {corner, {corner.x + columns * step, corner.y + rows * step, 0.}};
  return (Table){.what = what,
                 .plane = tegu_plane(what, box, columns, rows, linear),
                 .fields = fields,
                 .corner = corner,
                 .step = step};
}

static void write_field(FILE *stream, const void *data) {
  const Table *table = data;
  fputs("# 1:x 2:y", stream);
  for (int field = 0; field < table->field_count; field++)
    fprintf(stream, " %d:%s", field + 3, tegu_name_of(table->fields[field]));
  fputc('\n', stream);
  for (int i = 0; i < table->plane.count[0] && !ferror(stream); i++) {
    for (int j = 0; j < table->plane.count[1]; j++) {
      fprintf(stream, "%g %g", table->step * i + table->corner.x,
              table->step * j + table->corner.y);
      for (int field = 0; field < table->field_count; field++)
        fprintf(stream, " %g", entry(table, field, i, j));
      fputc('\n', stream);
    }
    fputc('\n', stream);
  }
}

// The points include both ends of the box, the last ones pulled just inside it.
void tegu_output_field(const scalar *list, FILE *stream, int n, bool linear, const coord *box) {
  const double step = n > 0 ? 0.999999 * (box[1].x - box[0].x) / n : 0.;
  const coord low = {box[0].x - step / 2, box[0].y - step / 2, 0.};
  const double rows = step != 0 ? steps_in(box[1].y - box[0].y, step) + 1 : 0.;
  Table table = table_of("output_field", list, low, step, n + 1., rows, linear);
  table.corner = box[0];
  output(&table, NULL, stream, write_field);
}

static void write_float(FILE *stream, double value) {
  const float single = (float)value;
  fwrite(&single, sizeof single, 1, stream);
}

static void write_matrix(FILE *stream, const void *data) {
  const Table *table = data;
  const TeguPlane *plane = &table->plane;
  write_float(stream, plane->count[1]);
  for (int j = 0; j < plane->count[1]; j++)
    write_float(stream, tegu_plane_position(plane, 1, j));
  for (int i = 0; i < plane->count[0]; i++) {
    write_float(stream, tegu_plane_position(plane, 0, i));
    for (int j = 0; j < plane->count[1]; j++)
      write_float(stream, entry(table, 0, i, j));
  }
}

void tegu_output_matrix(scalar f, FILE *stream, const char *path, int n, bool linear,
                        const coord *box) {
  Table table = {.what = "output_matrix", .fields = (scalar[]){f, {-1}}};
  tegu_require_field(table.what, f);
  const double step = n > 0 ? (box[1].x - box[0].x) / n : 0.;
  table.plane = tegu_plane(table.what, box, n, steps_in(box[1].y - box[0].y, step), linear);
  output(&table, path, stream, write_matrix);
}

static void write_grd(FILE *stream, const void *data) {
  const Table *table = data;
  const int *count = table->plane.count;
  fprintf(stream, "%-15s%d\n%-15s%d\n", "ncols", count[0], "nrows", count[1]);
  // Map coordinates, in metres, need more than the six digits of %g.
  fprintf(stream, "%-15s%.12g\n%-15s%.12g\n", "xllcorner", table->corner.x, "yllcorner",
          table->corner.y);
  fprintf(stream, "%-15s%.12g\n%-15s-9999\n", "cellsize", table->step, "nodata_value");
  for (int j = count[1] - 1; j >= 0 && !ferror(stream); j--) {
    for (int i = 0; i < count[0]; i++) {
      const double value = entry(table, 0, i, j);
      if (value == TEGU_NODATA || (table->field_count > 1 && isless(entry(table, 1, i, j), 0.)))
        fputs("-9999 ", stream);
      else
        fprintf(stream, "%f ", value);
    }
    fputc('\n', stream);
  }
}

void tegu_output_grd(scalar f, scalar mask, FILE *stream, double step, bool linear,
                     const coord *box) {
  tegu_require_field("output_grd", f);
  const scalar fields[] = {f, mask, {-1}};
  Table table = table_of("output_grd", fields, box[0], step, steps_in(box[1].x - box[0].x, step),
                         steps_in(box[1].y - box[0].y, step), linear);
  output(&table, NULL, stream, write_grd);
}

static void write_vtk(FILE *stream, const void *data) {
  const Table *table = data;
  const int n = table->plane.count[0];
  fputs("# vtk DataFile Version 2.0\nTegu\nASCII\nDATASET STRUCTURED_GRID\n", stream);
  fprintf(stream, "DIMENSIONS %d %d 1\nPOINTS %d double\n", n, n, n * n);
  for (int at = 0; at < n * n; at++)
    fprintf(stream, "%g %g 0\n", tegu_plane_position(&table->plane, 0, at / n),
            tegu_plane_position(&table->plane, 1, at % n));
  fprintf(stream, "POINT_DATA %d\n", n * n);
  for (int field = 0; field < table->field_count; field++) {
    fputs("SCALARS ", stream);
    for (const char *at = tegu_name_of(table->fields[field]); *at; at++)
      fprintf(stream, isspace((unsigned char)*at) || *at == '%' ? "%%%02X" : "%c", *at);
    fputs(" double\nLOOKUP_TABLE default\n", stream);
    for (int at = 0; at < n * n; at++)
      fprintf(stream, "%g\n", entry(table, field, at / n, at % n));
  }
}

void tegu_output_vtk(const scalar *list, int n, FILE *stream, bool linear) {
  const coord corner = {*tegu_program.origin[0], *tegu_program.origin[1], 0.};
  Table table =
      table_of("output_vtk", list, corner, n > 0 ? *tegu_program.size / n : 0., n, n, linear);
  output(&table, NULL, stream, write_vtk);
}
