// The device that every machine has: its own processor.
#ifndef TEGU_GPU_DEVICE_HOST_H
#define TEGU_GPU_DEVICE_HOST_H

#include "gpu/device/backend.h"
#include "gpu/sharing.h"

extern const TeguBackend tegu_host_backend;

// Copies what follows "key :" in a file of /proc; an empty string if there is no such line.
void tegu_read_proc(const char *file, const char *key, char *value, size_t size);

void tegu_host_identify(bool single_precision, char identity[TEGU_IDENTITY_SIZE]);
bool tegu_host_compile(const TeguKernel *kernel, const char *target, TeguBytes *code, char **log);

#endif
