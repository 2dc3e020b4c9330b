// A ParaView collection: STEM.pvd, which lists the frames STEM-NNNN and their times.
#ifndef TEGU_GRID_IO_SERIES_H
#define TEGU_GRID_IO_SERIES_H

#include "base/text.h"

// Adds a frame at the current time and returns its number, on every rank. After a restore, the
// frames that an earlier run wrote before that time are kept.
int tegu_series_add(const char *stem, const char *extension);
// The contents of STEM.pvd, on rank 0.
TeguText tegu_series_index(const char *stem);

// Adds an attribute with a blank before it. Its value may be any text.
void tegu_add_xml_attribute(TeguText *xml, const char *name, const char *value);
// `piece` is a rank, or negative.
TeguText tegu_frame_path(const char *stem, int frame, int piece, const char *extension);

#endif
