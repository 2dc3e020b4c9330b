// Makes a body's code ready for the interpreter: few registers, and a place in device memory.
#ifndef TEGU_GPU_INTERPRET_LINK_H
#define TEGU_GPU_INTERPRET_LINK_H

#include "gpu/interpret/job.h"
#include "gpu/op/traits.h"

#include <stddef.h>

// Whether the body has a code, and stays within the interpreter's limits.
bool tegu_can_interpret(const TeguTraits *traits);
// For such a body, with its packed uniforms: all of a job but its slots and its parts' points.
// Returns how many of the job's bytes are in use.
size_t tegu_start_job(TeguJob *job, const TeguTraits *traits, const char *uniforms);

#endif
