// Particles as VTK PolyData: a vertex for each, with its values. Each rank writes its own piece.
#include "grid/io/background.h"
#include "grid/io/domain.h"
#include "grid/io/encoder.h"
#include "grid/io/failure.h"
#include "grid/io/vtk.h"
#include "grid/particles.h"

#include <stdlib.h>

static const char CALL[] = "output_particles";

enum { IDS, VELOCITY, TAU, VALUES, POINTS, CONNECTIVITY, OFFSETS, ARRAY_COUNT };

typedef struct {
  TeguText path;
  FILE *stream;
  int count;
  TeguVtkBlock arrays[ARRAY_COUNT];
} Frame;

static TeguVtkBlock new_array(const char *name, const char *type, int width, size_t bytes) {
  return (TeguVtkBlock){"", name, type, width, bytes, tegu_allocate(bytes + 1, 1)};
}

// Components beyond `columns` are zero.
static TeguVtkBlock of_reals(const char *name, TeguItems *items, int first, int columns,
                             int width) {
  const size_t size = tegu_program.real_size, count = (size_t)items->count;
  const TeguVtkBlock array =
      new_array(name, size == sizeof(float) ? "Float32" : "Float64", width, count * width * size);
  for (int column = 0; column < columns; column++) {
    const char *values = tegu_item_reals(items, first + column, TEGU_READ);
    for (size_t n = 0; n < count; n++)
      memcpy((char *)array.data + (n * width + column) * size, values + n * size, size);
  }
  return array;
}

static TeguVtkBlock rising_from(const char *name, int first, int count) {
  const TeguVtkBlock array = new_array(name, "Int32", 1, (size_t)count * sizeof(int));
  for (int n = 0; n < count; n++)
    ((int *)array.data)[n] = first + n;
  return array;
}

static void copy_particles(TeguVtkBlock arrays[ARRAY_COUNT], const TeguParticles *set) {
  TeguItems *items = set->items;
  const int axes = tegu_program.dimensions, tau = TEGU_PARTICLE_VECTORS * axes;
  const int values = tegu_particle_values(set);
  arrays[IDS] = new_array("id", "Int32", 1, (size_t)items->count * sizeof(int));
  memcpy(arrays[IDS].data, tegu_item_ints(items, TEGU_PARTICLE_ID, TEGU_READ), arrays[IDS].bytes);
  arrays[VELOCITY] = of_reals("velocity", items, TEGU_VELOCITY * axes, axes, 3);
  arrays[TAU] = of_reals("tau", items, tau, 1, 1);
  arrays[VALUES] = of_reals("value", items, tau + 1, values, values);
  arrays[POINTS] = of_reals("position", items, TEGU_POSITION * axes, axes, 3);
  arrays[CONNECTIVITY] = rising_from("connectivity", 0, items->count);
  arrays[OFFSETS] = rising_from("offsets", 1, items->count);
  arrays[POINTS].before = "</PointData>\n<Points>\n";
  arrays[CONNECTIVITY].before = "</Points>\n<Verts>\n";
}

static void write_arrays(FILE *stream, const TeguVtkBlock *arrays, int count) {
  TeguText xml = {0};
  tegu_open_vtk_file(&xml, "", "PolyData");
  tegu_text_add(&xml, ">\n<Piece NumberOfPoints=\"%d\" NumberOfVerts=\"%d\">\n<PointData>\n", count,
                count);
  tegu_write_vtk_blocks(stream, xml, arrays, ARRAY_COUNT, "</Verts>\n</Piece>\n</PolyData>\n");
}

static void write_frame(void *data) {
  Frame *frame = data;
  if (frame->stream) {
    write_arrays(frame->stream, frame->arrays, frame->count);
    tegu_close_output(frame->stream, CALL, frame->path.chars);
  }
  for (int n = 0; n < ARRAY_COUNT; n++)
    free(frame->arrays[n].data);
  free(frame->path.chars);
  free(frame);
}

static TeguText list_of_pieces(const TeguVtkBlock *arrays, const char *stem, int number) {
  TeguText xml = {0};
  tegu_open_vtk_file(&xml, "P", "PolyData");
  tegu_text_add(&xml, " GhostLevel=\"0\">\n<PPointData>\n");
  for (int n = 0; n <= POINTS; n++)
    if (arrays[n].width) {
      tegu_text_add(&xml, "%s", n == POINTS ? "</PPointData>\n<PPoints>\n" : "");
      tegu_open_vtk_block(&xml, "P", &arrays[n]);
      tegu_text_add(&xml, "/>\n");
    }
  tegu_text_add(&xml, "</PPoints>\n");
  for (int rank = 0; rank < tegu_rank_count; rank++) {
    const TeguText piece = tegu_frame_path(stem, number, rank, "vtp");
    tegu_text_add(&xml, "<Piece");
    tegu_add_xml_attribute(&xml, "Source", tegu_without_folder(piece.chars));
    tegu_text_add(&xml, "/>\n");
    free(piece.chars);
  }
  tegu_text_add(&xml, "</PPolyData>\n</VTKFile>\n");
  return xml;
}

static void add_frame(const TeguParticles *set, const char *stem) {
  const bool in_pieces = tegu_rank_count > 1;
  const int number = tegu_series_add(stem, in_pieces ? "pvtp" : "vtp");
  Frame *frame = tegu_allocate(1, sizeof *frame);
  frame->path = tegu_frame_path(stem, number, in_pieces ? tegu_rank : -1, "vtp");
  frame->stream = tegu_create_output(CALL, frame->path.chars);
  frame->count = set->items->count;
  copy_particles(frame->arrays, set);
  if (in_pieces)
    tegu_replace_vtk_file(tegu_frame_path(stem, number, -1, "pvtp"),
                          list_of_pieces(frame->arrays, stem, number));
  size_t bytes = 0;
  for (int n = 0; n < ARRAY_COUNT; n++)
    bytes += frame->arrays[n].bytes;
  tegu_in_background(write_frame, frame, bytes, frame->path.chars);
}

void tegu_output_particles(TeguParticles *set, const char *path) {
  tegu_ranks_meet(CALL);
  const char *extension = tegu_extension(path);
  const bool has_extension = strcmp(extension, "vtp") == 0 || strcmp(extension, "pvd") == 0;
  TeguText stem = {0}, index = {0};
  tegu_text_add(&stem, "%.*s", (int)(strlen(path) - (has_extension ? strlen(".vtp") : 0)), path);
  tegu_text_add(&index, "%s.pvd", stem.chars);
  add_frame(set, stem.chars);
  tegu_replace_vtk_file(index, tegu_series_index(stem.chars));
  free(stem.chars);
}
