// The leaves of a tree as VTK's XML UnstructuredGrid, with raw appended values, one piece for
// each rank.
#include "grid/io/background.h"
#include "grid/io/domain.h"
#include "grid/io/failure.h"
#include "grid/io/leaves.h"
#include "grid/io/vtk.h"
#include "grid/staleness.h"
#include "grid/trees.h"
#include "grid/values.h"

#include <stdlib.h>
#include <string.h>

// A copy of the leaves, which the background thread may read while the program goes on.
typedef struct {
  TeguText path;
  FILE *stream;
  TeguVtkArray *arrays;
  void **values; // for each array
  int array_count;
  TeguCell *cells;
  size_t count;
  int depth;
  double origin[3], finest_width;
} Frame;

// ---- Copying the leaves -------------------------------------------------------------------------

// A value on faces or vertices becomes its mean around the cell.
static double centred(scalar s, Point point) {
  if (s.i < 0 || tegu_is_constant(s))
    return tegu_host_read(s, point);
  const int *shift = tegu_fields[s.i].tegu_d, dimensions = tegu_program.dimensions;
  const int extra[3] = {shift[0] != 0, dimensions > 1 && shift[1], dimensions > 2 && shift[2]};
  double sum = 0;
  Point at = point;
  for (at.i = point.i; at.i <= point.i + extra[0]; at.i++)
    for (at.j = point.j; at.j <= point.j + extra[1]; at.j++)
      for (at.k = point.k; at.k <= point.k + extra[2]; at.k++)
        sum += tegu_mesh->read(s, at);
  return sum / (1 << (extra[0] + extra[1] + extra[2]));
}

static void copy_leaf(const TeguLeaf *leaf, void *data) {
  Frame *frame = data;
  const Point point = leaf->point;
  for (int at = 0; at < frame->array_count; at++)
    for (int axis = 0, width = frame->arrays[at].width; axis < width; axis++)
      tegu_set_real(frame->values[at], (int64_t)frame->count * width + axis,
                    centred(frame->arrays[at].components[axis], point));
  frame->cells[frame->count++] = tegu_cell_of_point(point);
  if (point.level >= frame->depth)
    frame->depth = point.level, frame->finest_width = leaf->width;
}

static void count_leaf(const TeguLeaf *leaf, void *count) {
  (void)leaf;
  ++*(size_t *)count;
}

// The high faces and vertices of a leaf are stored in the cells beyond it.
static void prepare_neighbours(scalar s) {
  const scalar list[] = {{s.i - tegu_layer_of(s)}, {-1}};
  const int *shift = tegu_fields[s.i].tegu_d;
  if (tegu_fields[s.i].face)
    tegu_boundary(list);
  if (shift[0] || shift[1] || shift[2])
    tegu_share_fields(list);
}

static void copy_leaves(Frame *frame, const scalar *list) {
  for (const scalar *s = list; s && s->i >= 0; s++)
    if (!tegu_is_constant(*s))
      prepare_neighbours(*s);
  size_t count = 0;
  tegu_each_leaf(count_leaf, &count);
  frame->arrays = tegu_vtk_arrays(list, &frame->array_count);
  frame->values = tegu_allocate((size_t)frame->array_count + 1, sizeof *frame->values);
  for (int at = 0; at < frame->array_count; at++)
    frame->values[at] =
        tegu_allocate(count * (size_t)frame->arrays[at].width + 1, tegu_program.real_size);
  frame->cells = tegu_allocate(count + 1, sizeof *frame->cells);
  tegu_each_leaf(copy_leaf, frame);
  for (int axis = 0; axis < 3; axis++)
    frame->origin[axis] = *tegu_program.origin[axis];
}

// ---- Corners ------------------------------------------------------------------------------------

// Leaves that meet at a corner share its point, so that VTK's filters see one connected mesh.
typedef struct {
  int (*places)[3]; // in cells of the finest level
  int32_t count;
  int32_t *table; // open addressing: 1 plus the number of a point, or 0
  size_t table_size;
  int32_t *of_cells; // the points of each leaf, x fastest
} Corners;

static int32_t *entry_for(const Corners *corners, const int place[3]) {
  const uint64_t hash = (uint64_t)place[0] * 0x9E3779B97F4A7C15U ^
                        (uint64_t)place[1] * 0xC2B2AE3D27D4EB4FU ^
                        (uint64_t)place[2] * 0x165667B19E3779F9U;
  size_t at = (size_t)(hash >> 32) & (corners->table_size - 1);
  while (corners->table[at] &&
         memcmp(corners->places[corners->table[at] - 1], place, sizeof(int[3])) != 0)
    at = (at + 1) & (corners->table_size - 1);
  return &corners->table[at];
}

static void grow_table(Corners *corners) {
  free(corners->table);
  corners->table_size = corners->table_size ? 2 * corners->table_size : 1024;
  corners->table = tegu_allocate(corners->table_size, sizeof *corners->table);
  corners->places = tegu_reallocate(corners->places, corners->table_size / 2, sizeof(int[3]));
  for (int32_t point = 0; point < corners->count; point++)
    *entry_for(corners, corners->places[point]) = point + 1;
}

static int32_t point_at(Corners *corners, const int place[3]) {
  if ((size_t)corners->count == corners->table_size / 2)
    grow_table(corners);
  int32_t *entry = entry_for(corners, place);
  if (!*entry) {
    memcpy(corners->places[corners->count], place, sizeof(int[3]));
    *entry = ++corners->count;
  }
  return *entry - 1;
}

static Corners find_corners(const Frame *frame) {
  const int per_cell = 1 << tegu_program.dimensions;
  Corners corners = {.of_cells = tegu_allocate(frame->count * per_cell + 1, sizeof(int32_t))};
  grow_table(&corners);
  for (size_t at = 0; at < frame->count; at++)
    for (int corner = 0; corner < per_cell; corner++) {
      const TeguCell *cell = &frame->cells[at];
      int place[3];
      for (int axis = 0; axis < 3; axis++)
        place[axis] = (cell->at[axis] + (corner >> axis & 1)) << (frame->depth - cell->level);
      corners.of_cells[at * per_cell + corner] = point_at(&corners, place);
    }
  return corners;
}

// ---- Writing ------------------------------------------------------------------------------------

enum { POINTS, CONNECTIVITY, OFFSETS, TYPES, LEVELS, FIRST_FIELD };

static const char *real_type(void) {
  return tegu_program.real_size == sizeof(float) ? "Float32" : "Float64";
}

static TeguVtkBlock new_block(const char *before, const char *name, const char *type, int width,
                              size_t bytes) {
  return (TeguVtkBlock){before, name, type, width, bytes, tegu_allocate(bytes + 1, 1)};
}

// Returns the number of points.
static int32_t describe_mesh(TeguVtkBlock blocks[], const Frame *frame) {
  static const unsigned char line_pixel_voxel[] = {3, 8, 11};
  const size_t per_cell = (size_t)1 << tegu_program.dimensions, count = frame->count;
  const Corners corners = find_corners(frame);
  blocks[POINTS] =
      new_block("<Points>\n", "points", "Float64", 3, corners.count * sizeof(double[3]));
  double(*positions)[3] = blocks[POINTS].data;
  for (int32_t point = 0; point < corners.count; point++)
    for (int axis = 0; axis < 3; axis++)
      positions[point][axis] =
          frame->origin[axis] + corners.places[point][axis] * frame->finest_width;
  blocks[CONNECTIVITY] = (TeguVtkBlock){
      "</Points>\n<Cells>\n", "connectivity", "Int32", 1, count * per_cell * sizeof(int32_t),
      corners.of_cells};
  blocks[OFFSETS] = new_block("", "offsets", "Int64", 1, count * sizeof(int64_t));
  blocks[TYPES] = new_block("", "types", "UInt8", 1, count);
  memset(blocks[TYPES].data, line_pixel_voxel[tegu_program.dimensions - 1], count);
  blocks[LEVELS] = new_block("</Cells>\n<CellData>\n", "tree level", "UInt8", 1, count);
  for (size_t at = 0; at < count; at++) {
    ((int64_t *)blocks[OFFSETS].data)[at] = (int64_t)((at + 1) * per_cell);
    ((unsigned char *)blocks[LEVELS].data)[at] = (unsigned char)frame->cells[at].level;
  }
  free(corners.places);
  free(corners.table);
  return corners.count;
}

static void write_blocks(FILE *stream, const TeguVtkBlock *blocks, int count, int32_t points,
                         size_t cells) {
  TeguText xml = {0};
  tegu_open_vtk_file(&xml, "", "UnstructuredGrid");
  tegu_text_add(&xml, ">\n<Piece NumberOfPoints=\"%d\" NumberOfCells=\"%zu\">\n", points, cells);
  tegu_write_vtk_blocks(stream, xml, blocks, count, "</CellData>\n</Piece>\n</UnstructuredGrid>\n");
}

static void write_frame(void *data) {
  Frame *frame = data;
  const int count = FIRST_FIELD + frame->array_count;
  TeguVtkBlock *blocks = tegu_allocate((size_t)count, sizeof *blocks);
  const int32_t points = describe_mesh(blocks, frame);
  for (int at = 0; at < frame->array_count; at++) {
    const TeguVtkArray *array = &frame->arrays[at];
    const size_t bytes = frame->count * (size_t)array->width * tegu_program.real_size;
    blocks[FIRST_FIELD + at] =
        (TeguVtkBlock){"", array->name, real_type(), array->width, bytes, frame->values[at]};
  }
  if (frame->stream) {
    write_blocks(frame->stream, blocks, count, points, frame->count);
    tegu_close_output(frame->stream, TEGU_VTK_CALL, frame->path.chars);
  }
  for (int at = 0; at < count; at++)
    free(blocks[at].data);
  free(blocks);
  tegu_free_vtk_arrays(frame->arrays, frame->array_count);
  free(frame->values);
  free(frame->cells);
  free(frame->path.chars);
  free(frame);
}

static TeguText list_pieces(const Frame *frame, const char *stem, int number) {
  TeguText xml = {0};
  tegu_open_vtk_file(&xml, "P", "UnstructuredGrid");
  tegu_text_add(&xml, ">\n<PPoints>\n<PDataArray type=\"Float64\" NumberOfComponents=\"3\" "
                      "Name=\"points\"/>\n</PPoints>\n<PCellData>\n"
                      "<PDataArray type=\"UInt8\" Name=\"tree level\"/>\n");
  for (int at = 0; at < frame->array_count; at++) {
    tegu_text_add(&xml, "<PDataArray type=\"%s\" NumberOfComponents=\"%d\"", real_type(),
                  frame->arrays[at].width);
    tegu_add_xml_attribute(&xml, "Name", frame->arrays[at].name);
    tegu_text_add(&xml, "/>\n");
  }
  tegu_text_add(&xml, "</PCellData>\n");
  for (int rank = 0; rank < tegu_rank_count && tegu_rank == 0; rank++) {
    const TeguText source = tegu_frame_path(stem, number, rank, "vtu");
    tegu_text_add(&xml, "<Piece");
    tegu_add_xml_attribute(&xml, "Source", tegu_without_folder(source.chars));
    tegu_text_add(&xml, "/>\n");
    free(source.chars);
  }
  tegu_text_add(&xml, "</PUnstructuredGrid>\n</VTKFile>\n");
  return xml;
}

void tegu_write_vtu(const scalar *list, const char *stem) {
  const bool split = tegu_rank_count > 1;
  const int number = tegu_series_add(stem, split ? "pvtu" : "vtu");
  const TeguText path = tegu_frame_path(stem, number, split ? tegu_rank : -1, "vtu");
  Frame *frame = tegu_allocate(1, sizeof *frame);
  *frame = (Frame){.path = path, .stream = tegu_create_output(TEGU_VTK_CALL, path.chars)};
  copy_leaves(frame, list);
  if (split)
    tegu_replace_vtk_file(tegu_frame_path(stem, number, -1, "pvtu"),
                          list_pieces(frame, stem, number));
  const size_t row = sizeof(TeguCell) + (size_t)frame->array_count * 3 * tegu_program.real_size;
  tegu_in_background(write_frame, frame, frame->count * row, path.chars);
}
