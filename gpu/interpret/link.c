#include "gpu/interpret/link.h"

#include "base/map.h"
#include "base/report.h"
#include "gpu/device/device.h"
#include "gpu/interpret/maths.h"
#include "gpu/interpret/registers.h"
#include "gpu/memory/layout.h"
#include "gpu/memory/storage.h"
#include "gpu/render/render.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  bool fits;
  TeguInstruction *instructions; // on the heap, until they are first used
  const void *on_device;
  const long long *constants; // on the device
  TeguJobPart parts[3];
} Linked;

static const TeguPacking *packing_of(const TeguTraits *traits, int uniform) {
  const TeguPacking *packing = traits->packing;
  for (int n = 0; n < uniform; n++)
    packing += tegu_numbers_in(traits->body->uniforms[n].count);
  return packing;
}

static bool is_32_bits(TeguNumberType type) {
  return type == TEGU_INT || (type == TEGU_REAL && tegu_real_size == sizeof(float));
}

static bool link_instruction(TeguInstruction *it, const TeguTraits *traits) {
  if (it->op == TEGU_DO_UNIFORM) {
    const TeguPacking *packing = packing_of(traits, it->number);
    it->op = is_32_bits(packing->type) ? TEGU_DO_UNIFORM_32 : TEGU_DO_UNIFORM_64;
    it->number = packing->offset;
  }
  return it->op != TEGU_DO_MATHS || tegu_interprets_maths(it->number);
}

static bool link_parts(Linked *linked, const TeguTraits *traits) {
  TeguInstruction *code = linked->instructions;
  for (int part = 0, at = traits->body->reduction_count; part < traits->body->part_count; part++) {
    const int start = at;
    for (; code[at].op != TEGU_DO_END; at++)
      if (!link_instruction(&code[at], traits))
        return false;
    linked->parts[part] = (TeguJobPart){
        .start = start, .cleared = tegu_allocate_registers(code, start, at++, traits)};
    if (!linked->parts[part].cleared)
      return false;
  }
  return true;
}

static size_t input_bytes(const TeguTraits *traits) {
  return (size_t)traits->body->slot_count * sizeof(TeguJobSlot) + (size_t)traits->uniform_bytes;
}

// A long array is summed in the program's precision, so its order shows.
static bool has_few_totals(const TeguTraits *traits) {
  for (int n = 0; n < traits->body->reduction_count; n++)
    if (traits->body->reductions[n].count > TEGU_LONGEST_COPIED)
      return false;
  return traits->result_count <= TEGU_MOST_TOTALS;
}

static Linked *linked_of(const TeguTraits *traits) {
  static TeguMap known;
  void **place = tegu_map_place(&known, &traits->id, sizeof traits->id);
  if (*place)
    return *place;
  Linked *linked = *place = tegu_allocate(1, sizeof *linked);
  const TeguCode *code = traits->body->code;
  if (code && has_few_totals(traits) && input_bytes(traits) <= TEGU_JOB_INPUT_BYTES) {
    const size_t bytes = (size_t)code->length * sizeof *code->instructions;
    linked->instructions = memcpy(tegu_allocate(bytes, 1), code->instructions, bytes);
    linked->fits = link_parts(linked, traits);
  }
  if (!linked->fits && tegu_is_verbose())
    tegu_notice("%s:%d: this loop cannot be interpreted, so it waits for its kernel",
                traits->body->file, traits->body->line);
  return linked;
}

bool tegu_can_interpret(const TeguTraits *traits) {
  return linked_of(traits)->fits;
}

// Codes are small and stay for ever, so they share allocations.
static const void *upload(const void *bytes, size_t size) {
  enum { CHUNK_BYTES = 1 << 20 };
  static char *next;
  static size_t left;
  const size_t taken = (size_t)tegu_round_up((int64_t)size, sizeof(TeguInstruction));
  if (taken > left) {
    left = taken + CHUNK_BYTES;
    if (!(next = tegu_device_allocate(left)))
      tegu_fatal("out of device memory for the instructions of loops");
  }
  tegu_device_copy(next, bytes, size, TEGU_TO_DEVICE, "a loop's instructions");
  next += taken, left -= taken;
  return next - taken;
}

// As a total holds it: in 64 bits.
static long long start_of(const TeguPacking *packing, const char *uniforms) {
  const char *at = uniforms + packing->offset;
  if (!is_32_bits(packing->type))
    return *(const int64_t *)at;
  return packing->type == TEGU_INT ? *(const int32_t *)at
                                   : (TeguNumber){.real = *(const float *)at}.integer;
}

static void describe_totals(TeguJobTotal *total, const TeguTraits *traits, const char *uniforms) {
  const TeguBody *body = traits->body;
  for (const TeguReduction *it = body->reductions; it < body->reductions + body->reduction_count;
       it++)
    for (int n = 0; n < tegu_numbers_in(it->count); n++)
      *total++ = (TeguJobTotal){
          .kind = tegu_kind_of(it),
          .adds_up = tegu_adds_up(it),
          .start = it->start < 0 ? 0 : start_of(packing_of(traits, it->start) + n, uniforms)};
}

size_t tegu_start_job(TeguJob *job, const TeguTraits *traits, const char *uniforms) {
  const TeguBody *body = traits->body;
  Linked *linked = linked_of(traits);
  if (!linked->on_device) {
    const TeguCode *code = body->code;
    linked->on_device =
        upload(linked->instructions, (size_t)code->length * sizeof(TeguInstruction));
    linked->constants = upload(code->constants, (size_t)code->constant_count * sizeof(long long));
    free(linked->instructions);
  }
  job->instructions = linked->on_device;
  job->constants = linked->constants;
  job->part_count = body->part_count;
  job->total_count = traits->result_count;
  job->uniforms = body->slot_count * (int)sizeof(TeguJobSlot);
  memcpy(job->parts, linked->parts, sizeof job->parts);
  memcpy(job->inputs.bytes + job->uniforms, uniforms, (size_t)traits->uniform_bytes);
  describe_totals(job->totals, traits, uniforms);
  job->has_rests = tegu_has_rests(&(TeguStep){.bodies = &traits, .body_count = 1});
  return offsetof(TeguJob, inputs) + input_bytes(traits);
}
