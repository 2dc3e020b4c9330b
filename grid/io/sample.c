// The host works out, in double precision, which cell holds each column and each row of points. So
// every device, precision and number of ranks picks the same cells, and only the image is moved.
#include "grid/io/sample.h"

#include "base/report.h"
#include "grid/io/domain.h"
#include "grid/io/formulas.h"
#include "grid/io/together.h"
#include "grid/ranks.h"
#include "grid/staleness.h"
#include "grid/trees.h"
#include "grid/uniform/levels.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_POINTS = 1 << 30 };

TeguPlane tegu_plane(const char *what, const coord box[2], double columns, double rows,
                     bool linear) {
  tegu_ranks_meet(what);
  if (!isfinite(columns * rows) || columns < 1 || rows < 1 || columns * rows > MOST_POINTS)
    tegu_fatal("%s: cannot sample %g by %g points: check the resolution and the box", what,
               floor(columns), floor(rows));
  return (TeguPlane){
      {box[0].x, box[0].y}, {box[1].x, box[1].y}, {(int)columns, (int)rows}, 0., linear};
}

// ---- Where the points fall ----------------------------------------------------------------------

typedef struct {
  int cell;        // -1 outside the domain
  double distance; // from the value stored for that cell, in cells; 0 unless interpolating
} Place;

static Place place_of(const TeguPlane *plane, int axis, int index, scalar s) {
  if (axis >= tegu_program.dimensions)
    return (Place){0, 0.};
  const double position = axis == 2 ? plane->z : tegu_plane_position(plane, axis, index);
  const int *cells = tegu_leaves()->cells;
  const double along = (position - *tegu_program.origin[axis]) / *tegu_program.size * cells[0];
  // Rounded as in locate(), which decides for a point that lies on a face.
  const double cell = floor(along + tegu_program.ghosts) - tegu_program.ghosts;
  if (!(cell >= 0 && cell < cells[axis]))
    return (Place){-1, 0.};
  const double stored = cell + 0.5 + tegu_fields[s.i].tegu_d[axis] / 2.;
  return (Place){(int)cell, plane->linear ? along - stored : 0.};
}

static TeguBox all_points(const TeguPlane *plane) {
  return (TeguBox){{0}, {plane->count[0], plane->count[1], 1}};
}

static TeguBox points_in(const TeguPlane *plane, const TeguBox *cells) {
  const TeguBox all = all_points(plane);
  TeguBox inside = {{0}, {0}};
  for (int axis = 0; axis < 3; axis++)
    for (int index = 0; index < all.high[axis]; index++) {
      const int cell = place_of(plane, axis, index, (scalar){0}).cell;
      if (cell < cells->low[axis] || cell >= cells->high[axis])
        continue;
      if (inside.high[axis] == 0)
        inside.low[axis] = index;
      inside.high[axis] = index + 1;
    }
  return inside;
}

static TeguBox own_points(const TeguPlane *plane) {
  return points_in(plane, &tegu_leaves()->own);
}

// ---- On a device --------------------------------------------------------------------------------

// A line of cells may be too long to be indexed by floats, and is cheap to sample on the host.
static bool uses_device(void) {
  return tegu_program.device && tegu_program.dimensions > 1;
}

#define FIELD_ON_DEVICE(i, j, k) read1(i, j, k, u2)
#define MAP_ON_DEVICE(entry, channel) read3(entry, channel, 0, 0)
#define RESULT_SLOT                                                                                \
  { .anchor = TEGU_FROM_POINT, .writes_cell = true, .covered_by = 1, .cell_in = 1 }
#define INPUT_SLOT                                                                                 \
  { .reads_cell = true, .cell_in = 1 }
#define TABLE_SLOT                                                                                 \
  { .anchor = TEGU_FROM_ORIGIN, .reads_dynamic = true, .read_in = 1 }

static const TeguBody sampling = {
    .file = __FILE__,
    .line = __LINE__,
    .parts = {{.text =
                   "const int i = (int)read2(0, point_i, 0, 0), j = (int)read2(2, point_j, 0, 0);\n"
                   "const int k = u0;\n"
                   "const real fx = read2(1, point_i, 0, 0), fy = read2(3, point_j, 0, 0);\n"
                   "const real fz = u1;\n" TEGU_AS_TEXT(
                       TEGU_INTERPOLATE(cell0, FIELD_ON_DEVICE)) "\n"}},
    .part_count = 1,
    .slots =
        (const TeguSlot[]){
            RESULT_SLOT,
            {.anchor = TEGU_FROM_ORIGIN, .layered = true, .reads_dynamic = true, .read_in = 1},
            TABLE_SLOT},
    .slot_count = 3,
    .uniforms = (const TeguUniform[]){{TEGU_INT, 0}, {TEGU_REAL, 0}, {TEGU_INT, 0}},
    .uniform_count = 3,
    .number_count = 3,
    .weight = 40};

static const TeguBody colouring = {
    .file = __FILE__,
    .line = __LINE__,
    .parts = {{.text = "const real shown = u2 && cell2 < 0 ? (real)" TEGU_AS_TEXT(
                   TEGU_NODATA) " : cell1;\n" TEGU_AS_TEXT(TEGU_COLOUR(cell0, shown, u0, u1,
                                                                       MAP_ON_DEVICE)) "\n"}},
    .part_count = 1,
    .slots = (const TeguSlot[]){RESULT_SLOT, INPUT_SLOT, INPUT_SLOT, TABLE_SLOT},
    .slot_count = 4,
    .uniforms = (const TeguUniform[]){{TEGU_REAL, 0}, {TEGU_REAL, 0}, {TEGU_INT, 0}},
    .uniform_count = 3,
    .number_count = 3,
    .weight = 40};

static TeguBuffer *new_table(int rows, int columns) {
  return tegu_buffer_new(tegu_layout(2, (TeguBox){{0}, {rows, columns, 1}}), 1, "image");
}

// The last of the buffers is a table, which is released.
static void enqueue(const TeguBody *body, TeguBox points, TeguBuffer *const buffers[],
                    const TeguNumber numbers[]) {
  tegu_enqueue(&(TeguRun){.body = body,
                          .layout = buffers[0]->layout,
                          .box = points,
                          .buffers = buffers,
                          .numbers = numbers});
  tegu_buffer_release(buffers[body->slot_count - 1]);
}

static void sample_on_device(const TeguPlane *plane, scalar s, TeguBuffer *image) {
  TeguBuffer *field = tegu_field_buffer(s, tegu_grid.depth);
  if (tegu_rank_count > 1 && plane->linear) {
    const int deep = tegu_program.dimensions == 3;
    const TeguSlot neighbours = {
        .reads_dynamic = true, .read_in = 1, .low = {-1, -1, -deep}, .high = {1, 1, deep}};
    tegu_ranks_request(field, tegu_grid.depth, TEGU_FROM_POINT, neighbours.low, neighbours.high);
    tegu_ranks_exchange();
  }
  TeguBuffer *table = new_table(4, (int)fmax(plane->count[0], plane->count[1]));
  const TeguValues places = tegu_values(table, 0, TEGU_WRITE);
  for (int axis = 0; axis < 2; axis++)
    for (int index = 0; index < plane->count[axis]; index++) {
      const Place place = place_of(plane, axis, index, s);
      tegu_set_value(&places, 2 * axis, index, 0, place.cell);
      tegu_set_value(&places, 2 * axis + 1, index, 0, place.distance);
    }
  const Place z = place_of(plane, 2, 0, s);
  enqueue(&sampling, own_points(plane), (TeguBuffer *[]){image, field, table},
          (TeguNumber[]){{.integer = z.cell}, {.real = z.distance}, {.integer = tegu_layer_of(s)}});
}

static void colour_on_device(TeguBox points, TeguBuffer *image, TeguBuffer *values,
                             TeguBuffer *mask, const TeguPalette *palette) {
  TeguBuffer *table = new_table(TEGU_COLOURS, 3);
  const TeguValues map = tegu_values(table, 0, TEGU_WRITE);
  for (int entry = 0; entry < TEGU_COLOURS; entry++)
    for (int channel = 0; channel < 3; channel++)
      tegu_set_value(&map, entry, channel, 0, palette->map[entry][channel]);
  enqueue(&colouring, points, (TeguBuffer *[]){image, values, mask ? mask : values, table},
          (TeguNumber[]){{.real = palette->low},
                         {.real = palette->high - palette->low},
                         {.integer = mask != NULL}});
}

// ---- On the host --------------------------------------------------------------------------------

static double interpolate(const TeguValues *field, Place x, Place y, Place z) {
  typedef double real;
  const int i = x.cell, j = y.cell, k = z.cell;
  const real fx = x.distance, fy = y.distance, fz = z.distance;
#define FIELD_ON_HOST(i, j, k) tegu_value(field, i, j, k)
  TEGU_INTERPOLATE(const double result, FIELD_ON_HOST)
  return result;
}

static void sample_on_host(const TeguPlane *plane, scalar s, TeguBuffer *image) {
  const TeguValues field = tegu_field_values(s, tegu_grid.depth, TEGU_READ);
  const TeguValues samples = tegu_values(image, 0, TEGU_WRITE);
  const TeguBox points = own_points(plane);
  const Place z = place_of(plane, 2, 0, s);
  for (int i = points.low[0]; i < points.high[0] && points.high[2] > 0; i++) {
    const Place x = place_of(plane, 0, i, s);
    for (int j = points.low[1]; j < points.high[1]; j++)
      tegu_set_value(&samples, i, j, 0, interpolate(&field, x, place_of(plane, 1, j, s), z));
  }
}

static void colour_on_host(TeguBox points, TeguBuffer *image, TeguBuffer *values, TeguBuffer *mask,
                           const TeguPalette *palette) {
  const TeguValues shown = tegu_values(values, 0, TEGU_READ);
  const TeguValues hidden = mask ? tegu_values(mask, 0, TEGU_READ) : (TeguValues){0};
  const TeguValues colours = tegu_values(image, 0, TEGU_WRITE);
  for (int i = points.low[0]; i < points.high[0]; i++)
    for (int j = points.low[1]; j < points.high[1]; j++) {
      const double value =
          isless(tegu_value(&hidden, i, j, 0), 0.) ? TEGU_NODATA : tegu_value(&shown, i, j, 0);
      tegu_set_value(&colours, i, j, 0,
                     tegu_colour(palette->map[0], value, palette->low, palette->high));
    }
}

// ---- On either ----------------------------------------------------------------------------------

static void refresh(const TeguPlane *plane, scalar s) {
  if (!tegu_is_constant(s) && (plane->linear || tegu_fields[s.i].face))
    tegu_boundary((scalar[]){{s.i - tegu_layer_of(s)}, {-1}});
}

// Turns `nodata` into zero bits, and back, so that ranks can merge their samples.
static void toggle_nodata(unsigned char *reals, size_t count) {
  const size_t size = tegu_program.real_size;
  const float narrow = TEGU_NODATA;
  const double wide = TEGU_NODATA;
  const unsigned char *nodata = size == sizeof narrow ? (const void *)&narrow : (const void *)&wide;
  for (size_t at = 0; at < count; at++)
    for (size_t byte = 0; byte < size; byte++)
      *reals++ ^= nodata[byte];
}

static void merge_tree_samples(void *reals, size_t count) {
  toggle_nodata(reals, count);
  tegu_merge_on_first_rank(reals, count * tegu_program.real_size);
  toggle_nodata(reals, count);
}

static void *sample_tree(const TeguPlane *plane, scalar s) {
  TeguTreePlane points = {{plane->count[0], plane->count[1]}, {NULL}, plane->z, plane->linear};
  for (int axis = 0; axis < 2; axis++) {
    points.positions[axis] = tegu_allocate((size_t)plane->count[axis], sizeof(double));
    for (int index = 0; index < plane->count[axis]; index++)
      points.positions[axis][index] = tegu_plane_position(plane, axis, index);
  }
  void *reals =
      tegu_reallocate(NULL, (size_t)plane->count[0] * plane->count[1], tegu_program.real_size);
  refresh(plane, s);
  tegu_sample_tree(&points, s, reals);
  if (tegu_rank_count > 1)
    merge_tree_samples(reals, (size_t)plane->count[0] * plane->count[1]);
  free(points.positions[0]);
  free(points.positions[1]);
  return reals;
}

// Points of other ranks stay zero.
static TeguBuffer *sample(const TeguPlane *plane, scalar s) {
  TeguBuffer *image = new_table(plane->count[0], plane->count[1]);
  if (tegu_is_constant(s)) {
    tegu_buffer_set(image, tegu_constants[s.i - TEGU_MAX_FIELDS]);
    return image;
  }
  refresh(plane, s);
  (uses_device() ? sample_on_device : sample_on_host)(plane, s, image);
  return image;
}

// Releases the image.
static void *gather(TeguBuffer *image) {
  const TeguBox all = image->layout->cells;
  void *reals = tegu_reallocate(NULL, tegu_box_points(&all), tegu_program.real_size);
  tegu_buffer_read_box(image, all, reals);
  tegu_buffer_release(image);
  tegu_merge_on_first_rank(reals, tegu_box_points(&all) * tegu_program.real_size);
  return reals;
}

void *tegu_sample_values(const TeguPlane *plane, scalar s) {
  if (tegu_mesh->is_tree)
    return sample_tree(plane, s);
  void *values = gather(sample(plane, s));
  const int *cells = tegu_leaves()->cells;
  const TeguBox inside = points_in(plane, &(TeguBox){{0}, {cells[0], cells[1], cells[2]}});
  for (int i = 0; i < plane->count[0]; i++)
    for (int j = 0; j < plane->count[1]; j++)
      if (!tegu_box_holds(&inside, (int[]){i, j, 0}))
        tegu_set_real(values, (int64_t)i * plane->count[1] + j, TEGU_NODATA);
  return values;
}

void *tegu_sample_colours(const TeguPlane *plane, scalar s, scalar mask,
                          const TeguPalette *palette) {
  TeguBuffer *values = sample(plane, s);
  TeguBuffer *hidden = mask.i >= 0 ? sample(plane, mask) : NULL;
  TeguBuffer *image = new_table(plane->count[0], plane->count[1]);
  const TeguBox points = own_points(plane);
  if (tegu_box_points(&points) > 0)
    (uses_device() ? colour_on_device : colour_on_host)(points, image, values, hidden, palette);
  tegu_buffer_release(values);
  if (hidden)
    tegu_buffer_release(hidden);
  return gather(image);
}
