// The cells that mask() has taken out of a tree's domain, as a record of a snapshot's appendix.
// Every rank makes each call.
#ifndef TEGU_GRID_IO_MASKS_H
#define TEGU_GRID_IO_MASKS_H

#include "grid/io/buffered.h"

// The size of the record's contents, which the second call writes. It is 0 without a mask.
int64_t tegu_mask_bytes(void);
void tegu_put_mask(TeguWriter *writer);
void tegu_read_mask(TeguWindow *window, int64_t start, int64_t bytes);

#endif
