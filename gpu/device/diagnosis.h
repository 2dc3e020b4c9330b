// What compilers say about a kernel: in their logs, and in their code objects.
#ifndef TEGU_GPU_DEVICE_DIAGNOSIS_H
#define TEGU_GPU_DEVICE_DIAGNOSIS_H

#include "cache/entry.h"

typedef struct {
  char file[1024];
  int line; // 0 if no line of the user's is to blame
  char message[400];
} TeguDiagnosis;

// The first error in a log. If it lies in text that Tegu wrote, the place is the first loop's.
TeguDiagnosis tegu_diagnose(const char *log, const char *source);

typedef struct {
  int vector_registers, spilled_vector_registers;
  int spilled_scalar_registers; // these go to lanes of vector registers, not to memory
  int scratch_bytes;            // per thread: spills and arrays
} TeguRegisterUse;

// Reads the metadata of an AMD code object with one kernel. False for any other bytes.
bool tegu_read_register_use(TeguBytes code, TeguRegisterUse *use);

#endif
