// Operations on the host copy of a buffer.
#ifndef TEGU_GPU_MEMORY_HOST_H
#define TEGU_GPU_MEMORY_HOST_H

#include "gpu/memory/storage.h"

// All zero. If memory runs out, the message names the field.
char *tegu_host_allocate(const TeguStorage *storage);
void tegu_host_set(char *values, const TeguStorage *storage, double value);
void tegu_host_wrap(char *values, const TeguStorage *storage, int axis);
// Copies `box` of each layer between two layouts that both hold it.
void tegu_host_copy_box(char *to, const TeguLayout *to_layout, const char *from,
                        const TeguLayout *from_layout, TeguBox box, int layers);

#endif
