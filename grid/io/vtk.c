#include "grid/io/vtk.h"

#include "grid/io/domain.h"
#include "grid/io/encoder.h"
#include "grid/io/failure.h"
#include "grid/io/io.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Whether the list starts with all components of a vector, in order.
static bool starts_vector(const scalar *list) {
  const char *name = tegu_name_of(list[0]);
  if (tegu_program.dimensions == 1 || strcmp(tegu_extension(name), "x") != 0)
    return false;
  for (int axis = 1; axis < tegu_program.dimensions; axis++)
    if (list[axis].i < 0 || list[axis].i != tegu_fields[list[0].i].tegu_v[axis].i)
      return false;
  return true;
}

TeguVtkArray *tegu_vtk_arrays(const scalar *list, int *count) {
  TeguVtkArray *arrays = tegu_allocate(tegu_list_length(list, sizeof *list) + 1, sizeof *arrays);
  for (*count = 0; list && list->i >= 0; ++*count) {
    const char *name = tegu_name_of(*list);
    const bool is_vector = starts_vector(list);
    const size_t length = strlen(name) - (is_vector ? strlen(".x") : 0);
    arrays[*count] = (TeguVtkArray){
        memcpy(tegu_allocate(length + 1, 1), name, length), is_vector ? 3 : 1, {{-1}, {-1}, {-1}}};
    for (int axis = 0; axis < (is_vector ? tegu_program.dimensions : 1); axis++)
      arrays[*count].components[axis] = *list++;
  }
  return arrays;
}

void tegu_free_vtk_arrays(TeguVtkArray *arrays, int count) {
  for (int at = 0; at < count; at++)
    free(arrays[at].name);
  free(arrays);
}

void tegu_open_vtk_file(TeguText *xml, const char *prefix, const char *type) {
  tegu_text_add(xml,
                "<?xml version=\"1.0\"?>\n<VTKFile type=\"%s%s\" version=\"1.0\""
                " byte_order=\"%sEndian\" header_type=\"UInt64\">\n<%s%s",
                prefix, type, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "Big" : "Little", prefix,
                type);
}

void tegu_replace_vtk_file(TeguText path, TeguText contents) {
  TeguText draft = {0};
  tegu_text_add(&draft, "%s~", path.chars);
  FILE *stream = tegu_rank == 0 ? tegu_create_output(TEGU_VTK_CALL, draft.chars) : NULL;
  if (stream) {
    const sigset_t previous = tegu_hold_write_signals();
    const bool written = fputs(contents.chars, stream) >= 0;
    if (fclose(stream) != 0 || !written || rename(draft.chars, path.chars) != 0)
      tegu_output_failed(TEGU_VTK_CALL, path.chars, strerror(errno));
    tegu_release_write_signals(&previous);
  }
  free(draft.chars);
  free(path.chars);
  free(contents.chars);
}

void tegu_output_vti(const scalar *list, const char *path) {
  tegu_require_fields(TEGU_VTK_CALL, list);
  tegu_ranks_meet(TEGU_VTK_CALL);
  const char *extension = tegu_extension(path);
  const bool has_extension = strcmp(extension, "vti") == 0 || strcmp(extension, "vtu") == 0 ||
                             strcmp(extension, "pvd") == 0;
  TeguText stem = {0}, index = {0};
  tegu_text_add(&stem, "%.*s", (int)(strlen(path) - (has_extension ? strlen(".vti") : 0)), path);
  tegu_text_add(&index, "%s.pvd", stem.chars);
  (tegu_mesh->is_tree ? tegu_write_vtu : tegu_write_vti)(list, stem.chars);
  tegu_replace_vtk_file(index, tegu_series_index(stem.chars));
  free(stem.chars);
}

void tegu_open_vtk_block(TeguText *xml, const char *prefix, const TeguVtkBlock *block) {
  tegu_text_add(xml, "<%sDataArray type=\"%s\" NumberOfComponents=\"%d\"", prefix, block->type,
                block->width);
  tegu_add_xml_attribute(xml, "Name", block->name);
}

void tegu_write_vtk_blocks(FILE *stream, TeguText xml, const TeguVtkBlock *blocks, int count,
                           const char *after) {
  uint64_t offset = 0;
  for (const TeguVtkBlock *block = blocks; block < blocks + count; block++)
    if (block->width) {
      tegu_text_add(&xml, "%s", block->before);
      tegu_open_vtk_block(&xml, "", block);
      tegu_text_add(&xml, " format=\"appended\" offset=\"%llu\"/>\n", (unsigned long long)offset);
      offset += sizeof offset + block->bytes;
    }
  fprintf(stream, "%s%s<AppendedData encoding=\"raw\">\n_", xml.chars, after);
  for (const TeguVtkBlock *block = blocks; block < blocks + count; block++)
    if (block->width) {
      fwrite(&block->bytes, sizeof block->bytes, 1, stream);
      fwrite(block->data, 1, block->bytes, stream);
    }
  fputs("\n</AppendedData>\n</VTKFile>\n", stream);
  free(xml.chars);
}
