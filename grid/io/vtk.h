// What the writers of VTK's XML files share.
#ifndef TEGU_GRID_IO_VTK_H
#define TEGU_GRID_IO_VTK_H

#include "grid/handles.h"
#include "grid/io/series.h"

#include <stdint.h>
#include <stdio.h>

#define TEGU_VTK_CALL "output_vti"

// The components of a vector become one array.
typedef struct {
  char *name;           // owned
  int width;            // 1, or 3 for a vector
  scalar components[3]; // negative where there is none
} TeguVtkArray;

TeguVtkArray *tegu_vtk_arrays(const scalar *list, int *count);
void tegu_free_vtk_arrays(TeguVtkArray *arrays, int count);

// Starts a file, up to the attributes of its data set. `prefix` is "P" in a file that lists pieces.
void tegu_open_vtk_file(TeguText *xml, const char *prefix, const char *type);

// An array of a piece, whose bytes are appended to the file.
typedef struct {
  const char *before; // the XML that opens its part of the piece
  const char *name, *type;
  int width; // 0 if it is left out
  uint64_t bytes;
  void *data; // owned
} TeguVtkBlock;

// Starts the block's element, and leaves it open for more attributes.
void tegu_open_vtk_block(TeguText *xml, const char *prefix, const TeguVtkBlock *block);
// Writes a file: `xml`, which it takes, then the blocks, and `after`, which closes the data set.
void tegu_write_vtk_blocks(FILE *stream, TeguText xml, const TeguVtkBlock *blocks, int count,
                           const char *after);

// Takes both texts. The file is replaced in one step, so a viewer or a kill never finds half of it.
void tegu_replace_vtk_file(TeguText path, TeguText contents);

// Each adds a frame to the series: of a uniform grid, or of a tree.
void tegu_write_vti(const scalar *list, const char *stem);
void tegu_write_vtu(const scalar *list, const char *stem);

#endif
