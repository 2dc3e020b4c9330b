// Bodies that use memory which their points share: atomic calls, bins and sieves.
#ifndef TEGU_GPU_SPECIALISE_SHARED_H
#define TEGU_GPU_SPECIALISE_SHARED_H

#include "gpu/specialise/draft.h"

static inline bool is_binned(const Pe *pe) {
  return pe->job->flags & TEGU_BIND_BINS;
}

static inline bool is_sieve(const Pe *pe) {
  return pe->job->flags & TEGU_BIND_SIEVE;
}

// atomics.c
Value *tegu_pe_atomic(Pe *pe, const IrNode *function, Value **arguments, int count);
// Gives the body its board and its helpers. It comes before any text is printed.
void tegu_draft_share_memory(Draft *draft);
// Completes the printed text of a part that computes as the host does.
void tegu_draft_enclose(Draft *draft, int part);

// bins.c. `object` is the host's, or a total.
Value *tegu_pe_load_bin(Pe *pe, Object *object, Value *offset, const IrType *type);
void tegu_pe_store_bin(Pe *pe, Object *object, Value *offset, const IrType *type, Value *value);
// Turns the stores into calls, and fills in the binding's bins. Returns why it cannot, or NULL.
const char *tegu_draft_bin(Draft *draft);

// sieve.c
// Whether the loop does nothing with its reduced variables but reduce them.
bool tegu_ir_only_reduces(const IrNode *loop);
// Notes a read of the words that the host needs to put a tree's faces or vertices in order.
void tegu_pe_read_sets(Pe *pe, const IrNode *point, const IrNode *part);
// Ends each path where it needs the host. Returns why that gains nothing, or NULL.
const char *tegu_draft_cut(Draft *draft);
// Lets the slots serve the records. Returns why the points cannot be parted, or NULL.
const char *tegu_draft_open_slots(Draft *draft);
// Adds a part's statements, between those that fill and read the records.
void tegu_draft_add_records(Draft *draft, TeguText *out, int part, const char *statements);

#endif
