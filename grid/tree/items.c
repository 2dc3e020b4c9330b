// A tree as a loop over items sees it.
#include "grid/tree/tree.h"

#include "base/text.h"
#include "gpu/items.h"

__asm__(".pushsection .rodata\n"
        "tegu_finder_text:\n"
        ".incbin \"grid/tree/passes/finder.h\"\n"
        ".byte 0\n"
        ".popsection");
extern const char tegu_finder_text[] __attribute__((visibility("hidden")));
extern const char tegu_passes_text[] __attribute__((visibility("hidden")));

const TeguCellFinder *tegu_open_tree_to_items(const TeguBinding *binding, TeguItemSlot *slots) {
  static struct { // a tg_mesh
    TeguPassArguments tree;
    double origin[3], size;
  } mesh;
  static TeguCellFinder finder = {.mesh = &mesh, .bytes = sizeof mesh};
  if (!finder.text) {
    TeguText text = {0};
    tegu_text_add(&text, "%s%s", tegu_passes_text, tegu_finder_text);
    finder.text = text.chars;
  }
  for (int n = 0; n < binding->access_count; n++)
    slots[n] = (TeguItemSlot){.array = tegu_field_array(binding->fields[n])};
  mesh.tree = tegu_pass_arguments(TEGU_READ);
  for (int axis = 0; axis < 3; axis++)
    mesh.origin[axis] = *tegu_program.origin[axis];
  mesh.size = *tegu_program.size;
  finder.layer_stride = tegu_cell_capacity();
  return &finder;
}
