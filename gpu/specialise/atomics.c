// Calls that act on memory which the points share: on the host, and as statements of a body.
#include "gpu/atomics.h"
#include "gpu/specialise/shared.h"

#include <stdlib.h>

int tegu_atomic_load(const int *table, int at) {
  return __atomic_load_n(&table[at], __ATOMIC_RELAXED);
}

void tegu_atomic_store(int *table, int at, int value) {
  __atomic_store_n(&table[at], value, __ATOMIC_RELAXED);
}

int tegu_atomic_add(int *table, int at, int amount) {
  return __atomic_fetch_add(&table[at], amount, __ATOMIC_RELAXED);
}

int tegu_atomic_replace(int *table, int at, int expected, int value) {
  return __sync_val_compare_and_swap(&table[at], expected, value);
}

void tegu_atomic_raise(unsigned long long *table, int at, unsigned long long value) {
  unsigned long long before = __atomic_load_n(&table[at], __ATOMIC_RELAXED);
  while (before < value && !__atomic_compare_exchange_n(&table[at], &before, value, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    continue;
}

Value *tegu_pe_atomic(Pe *pe, const IrNode *function, Value **arguments, int count) {
  Value call = {.op = DO_CALL, .text = function->text};
  for (int i = 0; i < count && i < OPERANDS; i++)
    call.in[i] = tegu_pe_number(pe, arguments[i]);
  if (function->type->op != IR_VOID)
    call.target = tegu_pe_fresh(pe, (Value){.op = DO_JOIN, .type = IR_I32});
  tegu_pe_emit(pe, call);
  pe->shares_memory = true;
  return call.target;
}

#define EMBED(name, file)                                                                          \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" file "\"\n.byte 0\n.popsection");          \
  extern const char name[] __attribute__((visibility("hidden")))

EMBED(tegu_atomics_text, "gpu/specialise/atomics.inc");
EMBED(tegu_boards_text, "gpu/boards.h");
EMBED(tegu_bins_text, "gpu/specialise/bins.inc");
EMBED(tegu_sieve_text, "gpu/specialise/sieve.inc");

static void add_helper(Draft *draft, const char *name, const char *text) {
  TeguText own_name = {0}, own_text = {0};
  tegu_text_add(&own_name, "%s", name);
  tegu_text_add(&own_text, "%s", text);
  APPEND(draft->helpers, draft->body.helper_count) = (TeguHelper){own_name.chars, own_text.chars};
}

void tegu_draft_share_memory(Draft *draft) {
  Pe *pe = draft->pe;
  draft->body.shares_memory = pe->shares_memory || pe->board;
  if (draft->body.shares_memory)
    add_helper(draft, "atomics", tegu_atomics_text);
  if (!pe->board)
    return;
  tegu_draft_uniform(draft, pe->board, NULL);
  add_helper(draft, "boards", tegu_boards_text);
  if (is_binned(pe))
    add_helper(draft, "bins", tegu_bins_text);
  else
    add_helper(draft, "sieve", tegu_sieve_text);
}

void tegu_draft_enclose(Draft *draft, int part) {
  TeguPart *printed = &draft->body.parts[part];
  TeguText statements = {0}, text = {0};
  tegu_text_add(&statements, "do {\n%s%s} while (0);\n",
                is_widened(draft->pe) ? "typedef double real;\n" : "", printed->text);
  if (is_sieve(draft->pe))
    tegu_draft_add_records(draft, &text, part, statements.chars);
  else
    tegu_text_add(&text, "%s", statements.chars);
  free(statements.chars);
  free((void *)printed->text), free((void *)printed->colour), free((void *)printed->coloured);
  *printed = (TeguPart){.text = text.chars};
}
