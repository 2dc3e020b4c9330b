// A uniform grid as VTK's XML ImageData with raw appended values, one piece for each rank.
#include "grid/io/background.h"
#include "grid/io/domain.h"
#include "grid/io/failure.h"
#include "grid/io/vtk.h"
#include "grid/ranks.h"
#include "grid/uniform/levels.h"

#include <stdlib.h>
#include <string.h>

// A copy of one field, which the background thread may read while the program goes on.
typedef struct {
  void *reals; // in storage order; NULL for a constant
  double constant;
  int staggered[3]; // 1 where the copy has a further row, to average with
  int64_t first, stride[3];
} Component;

typedef struct {
  char *name;
  int width; // 1, or 3 for a vector
  Component components[3];
} Array;

typedef struct {
  TeguText path, header;
  FILE *stream;
  TeguBox cells;
  Array *arrays;
  int array_count;
} Piece;

// ---- Copying the fields -------------------------------------------------------------------------

static Component copy_component(scalar s) {
  Component copy = {0};
  if (tegu_is_constant(s)) {
    copy.constant = tegu_constants[s.i - TEGU_MAX_FIELDS];
    return copy;
  }
  TeguBuffer *buffer = tegu_field_buffer(s, tegu_grid.depth);
  TeguBox box = tegu_leaves()->own;
  TeguSlot reach = {.reads_dynamic = true};
  for (int axis = 0; axis < tegu_program.dimensions; axis++) {
    reach.high[axis] = copy.staggered[axis] = tegu_fields[s.i].tegu_d[axis] != 0;
    box.high[axis] += copy.staggered[axis];
  }
  if (tegu_rank_count > 1) {
    tegu_ranks_request(buffer, tegu_grid.depth, TEGU_FROM_POINT, reach.low, reach.high);
    tegu_ranks_exchange();
  }
  int64_t points = 1;
  for (int axis = 2; axis >= 0; axis--)
    copy.stride[axis] = points, points *= box.high[axis] - box.low[axis];
  copy.first = points * tegu_layer_of(s);
  copy.reals = tegu_reallocate(NULL, points * buffer->layers, tegu_program.real_size);
  tegu_buffer_read_box(buffer, box, copy.reals);
  return copy;
}

static void copy_fields(Piece *piece, const scalar *list) {
  TeguVtkArray *named = tegu_vtk_arrays(list, &piece->array_count);
  piece->arrays = tegu_allocate((size_t)piece->array_count + 1, sizeof *piece->arrays);
  for (int at = 0; at < piece->array_count; at++) {
    piece->arrays[at] = (Array){.name = named[at].name, .width = named[at].width};
    for (int axis = 0; axis < 3 && named[at].components[axis].i >= 0; axis++)
      piece->arrays[at].components[axis] = copy_component(named[at].components[axis]);
  }
  free(named);
}

static uint64_t array_bytes(const Piece *piece, const Array *array) {
  return tegu_box_points(&piece->cells) * array->width * tegu_program.real_size;
}

// ---- XML ----------------------------------------------------------------------------------------

static void add_extent(TeguText *xml, const char *name, const TeguBox *box) {
  tegu_text_add(xml, " %s=\"", name);
  for (int axis = 0; axis < 3; axis++)
    tegu_text_add(xml, "%d %d%s", box->low[axis],
                  axis < tegu_program.dimensions ? box->high[axis] : 0, axis < 2 ? " " : "\"");
}

// `prefix` is "P" in the file that lists the pieces, and "" in a piece.
static void open_image(TeguText *xml, const char *prefix, const TeguBox *box) {
  const double width = tegu_cell_width();
  tegu_open_vtk_file(xml, prefix, "ImageData");
  add_extent(xml, "WholeExtent", box);
  tegu_text_add(xml, " Origin=\"%.17g %.17g %.17g\" Spacing=\"%.17g %.17g %.17g\">\n",
                *tegu_program.origin[0], *tegu_program.origin[1], *tegu_program.origin[2], width,
                width, width);
}

static void add_arrays(TeguText *xml, const char *prefix, const Piece *piece) {
  tegu_text_add(xml, "<%sCellData>\n", prefix);
  uint64_t offset = 0;
  for (const Array *array = piece->arrays; array < piece->arrays + piece->array_count; array++) {
    tegu_text_add(xml, "<%sDataArray type=\"Float%zu\" NumberOfComponents=\"%d\"", prefix,
                  8 * tegu_program.real_size, array->width);
    tegu_add_xml_attribute(xml, "Name", array->name);
    if (!prefix[0])
      tegu_text_add(xml, " format=\"appended\" offset=\"%llu\"", (unsigned long long)offset);
    tegu_text_add(xml, "/>\n");
    offset += sizeof offset + array_bytes(piece, array);
  }
  tegu_text_add(xml, "</%sCellData>\n", prefix);
}

static void describe_piece(Piece *piece) {
  open_image(&piece->header, "", &piece->cells);
  tegu_text_add(&piece->header, "<Piece");
  add_extent(&piece->header, "Extent", &piece->cells);
  tegu_text_add(&piece->header, ">\n");
  add_arrays(&piece->header, "", piece);
  tegu_text_add(&piece->header, "</Piece>\n</ImageData>\n<AppendedData encoding=\"raw\">\n_");
}

static TeguText list_pieces(const Piece *piece, const char *stem, int frame) {
  TeguBox *boxes = tegu_allocate(tegu_rank_count, sizeof *boxes);
  boxes[tegu_rank] = piece->cells;
  tegu_ranks_all_reduce(boxes, tegu_rank_count * (int)(sizeof *boxes / sizeof(int)), TEGU_HOST_INT,
                        TEGU_SUM);
  const int *cells = tegu_leaves()->cells;
  TeguText xml = {0};
  open_image(&xml, "P", &(TeguBox){{0}, {cells[0], cells[1], cells[2]}});
  add_arrays(&xml, "P", piece);
  for (int rank = 0; rank < tegu_rank_count && tegu_rank == 0; rank++) {
    const TeguText source = tegu_frame_path(stem, frame, rank, "vti");
    tegu_text_add(&xml, "<Piece");
    add_extent(&xml, "Extent", &boxes[rank]);
    tegu_add_xml_attribute(&xml, "Source", tegu_without_folder(source.chars));
    tegu_text_add(&xml, "/>\n");
    free(source.chars);
  }
  tegu_text_add(&xml, "</PImageData>\n</VTKFile>\n");
  free(boxes);
  return xml;
}

// ---- Writing ------------------------------------------------------------------------------------

// A value on faces or vertices becomes its mean around the cell.
static double centred(const Component *copy, int i, int j, int k) {
  if (!copy->reals)
    return copy->constant;
  const int *extra = copy->staggered;
  double sum = 0;
  for (int a = i; a <= i + extra[0]; a++)
    for (int b = j; b <= j + extra[1]; b++)
      for (int c = k; c <= k + extra[2]; c++)
        sum += tegu_real(copy->reals, copy->first + a * copy->stride[0] + b * copy->stride[1] + c);
  return sum / (1 << (extra[0] + extra[1] + extra[2]));
}

// VTK's fastest direction is x, which is our slowest.
static void write_array(const Piece *piece, const Array *array) {
  const int *low = piece->cells.low, *high = piece->cells.high;
  const size_t row_length = (size_t)(high[0] - low[0]) * array->width;
  void *row = tegu_allocate(row_length, tegu_program.real_size);
  fwrite(&(uint64_t){array_bytes(piece, array)}, sizeof(uint64_t), 1, piece->stream);
  for (int k = 0; k < high[2] - low[2]; k++)
    for (int j = 0; j < high[1] - low[1] && !ferror(piece->stream); j++) {
      for (int i = 0; i < high[0] - low[0]; i++)
        for (int axis = 0; axis < array->width; axis++)
          tegu_set_real(row, (int64_t)i * array->width + axis,
                        centred(&array->components[axis], i, j, k));
      fwrite(row, tegu_program.real_size, row_length, piece->stream);
    }
  free(row);
}

static void write_piece(void *data) {
  Piece *piece = data;
  if (piece->stream) {
    fputs(piece->header.chars, piece->stream);
    for (int at = 0; at < piece->array_count; at++)
      write_array(piece, &piece->arrays[at]);
    fputs("\n</AppendedData>\n</VTKFile>\n", piece->stream);
    tegu_close_output(piece->stream, TEGU_VTK_CALL, piece->path.chars);
  }
  for (int at = 0; at < piece->array_count; at++) {
    free(piece->arrays[at].name);
    for (int axis = 0; axis < 3; axis++)
      free(piece->arrays[at].components[axis].reals);
  }
  free(piece->arrays);
  free(piece->header.chars);
  free(piece->path.chars);
  free(piece);
}

void tegu_write_vti(const scalar *list, const char *stem) {
  const bool split = tegu_rank_count > 1;
  const int frame = tegu_series_add(stem, split ? "pvti" : "vti");
  Piece *piece = tegu_allocate(1, sizeof *piece);
  piece->cells = tegu_leaves()->own;
  piece->path = tegu_frame_path(stem, frame, split ? tegu_rank : -1, "vti");
  piece->stream = tegu_create_output(TEGU_VTK_CALL, piece->path.chars);
  copy_fields(piece, list);
  describe_piece(piece);
  if (split)
    tegu_replace_vtk_file(tegu_frame_path(stem, frame, -1, "pvti"),
                          list_pieces(piece, stem, frame));
  const size_t reals = tegu_box_points(&piece->cells) * tegu_list_length(list, sizeof *list);
  tegu_in_background(write_piece, piece, reals * tegu_program.real_size, piece->path.chars);
}
