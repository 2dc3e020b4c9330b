// Finds the bins of a loop: numbers of the host that it only adds to, raises, lowers, or sets to
// one value. The order of such changes does not matter, so a kernel can make them.
#include "gpu/boards.h"
#include "gpu/specialise/shared.h"

// Up to this constant length, a copy of a reduced array for each thread is quicker.
enum { LONGEST_PRIVATE = 64 };

static Value *address_of(Pe *pe, Object *object, Value *offset, const IrType *type) {
  if (object->kind == HOST)
    return tegu_pe_binary(pe, DO_ADD, object->address, offset);
  return tegu_pe_binary(pe, DO_ADD, tegu_pe_constant(pe, IR_U64, (TeguNumber){TEGU_REDUCED_ORIGIN}),
                        tegu_pe_with(pe, DO_MULTIPLY, offset, type->value));
}

// No body can hold this fetch, so it must vanish into the store that follows.
Value *tegu_pe_load_bin(Pe *pe, Object *object, Value *offset, const IrType *type) {
  return tegu_pe_intern(pe, (Value){VARYING, DO_FETCH, promoted(type->op),
                                    .in = {address_of(pe, object, offset, type)},
                                    .detail = pe->writes, .object = object});
}

static bool is_fetch(const Value *value) {
  return value->stage == VARYING && value->op == DO_FETCH &&
         (value->object->kind == HOST || value->object->kind == TOTAL);
}

// Whether the value is what the bin holds now.
static bool is_bin(const Pe *pe, const Value *value, const Value *put) {
  return is_fetch(value) && value->object == put->object && value->in[0] == put->in[0] &&
         value->detail == pe->writes;
}

// What a sum adds to the bin, or NULL if it is not the bin plus something.
static Value *added_by(Pe *pe, Value *sum, const Value *put, int depth) {
  enum { DEEPEST = 8 };
  if (sum->stage != VARYING || sum->op > DO_SUBTRACT || depth > DEEPEST)
    return NULL;
  for (int side = 0; side <= (sum->op == DO_ADD); side++) {
    Value *other = sum->in[!side];
    if (is_bin(pe, sum->in[side], put))
      return sum->op == DO_ADD ? other : tegu_pe_negate(pe, other);
    Value *term = added_by(pe, sum->in[side], put, depth + 1);
    if (term)
      return tegu_pe_binary(pe, sum->op, term, other);
  }
  return NULL;
}

static bool is_comparison(const Value *truth) {
  return truth->stage == VARYING && (truth->op == DO_LESS || truth->op == DO_LESS_EQUAL);
}

// Recognises `a < b ? b : a`, fmax() and their kin, with the bin on one side.
static Value *extreme_term(const Pe *pe, Value *value, const Value *put, int *op) {
  if (value->stage != VARYING)
    return NULL;
  Value *const *pair = value->in;
  if (value->op == DO_SELECT && is_comparison(value->in[0])) {
    pair = value->in[0]->in;
    const bool takes_larger = value->in[1] == pair[1];
    if (value->in[1] != pair[takes_larger] || value->in[2] != pair[!takes_larger])
      return NULL;
    *op = takes_larger ? TEGU_BINS_RAISE : TEGU_BINS_LOWER;
  } else if (value->op == DO_MATHS && !strcmp(tegu_maths[value->detail].name, "fmax")) {
    *op = TEGU_BINS_RAISE;
  } else if (value->op == DO_MATHS && !strcmp(tegu_maths[value->detail].name, "fmin")) {
    *op = TEGU_BINS_LOWER;
  } else {
    return NULL;
  }
  return is_bin(pe, pair[0], put) ? pair[1] : is_bin(pe, pair[1], put) ? pair[0] : NULL;
}

// Leaves a DO_PUT of a term, whose detail is 16*op + the bin's kind, and whose third operand is the
// bin's value before.
void tegu_pe_store_bin(Pe *pe, Object *object, Value *offset, const IrType *type, Value *value) {
  Value put = {.op = DO_PUT, .in = {address_of(pe, object, offset, type)}, .object = object};
  if (object->kind == HOST)
    tegu_pe_note_change(pe, object, offset, type->value);
  value = tegu_pe_number(pe, value);
  const bool rounds = value->stage == VARYING && value->op == DO_CONVERT && value->detail == IR_F32;
  Value *exact = rounds && type->op == IR_F32 ? value->in[0] : value;
  int op = TEGU_BINS_ADD;
  Value *term = added_by(pe, exact, &put, 0);
  if (!term)
    term = extreme_term(pe, exact, &put, &op);
  put.in[1] = term ? term : value;
  put.in[2] = tegu_pe_load_bin(pe, object, offset, type);
  put.detail = 16 * (term ? op : TEGU_BINS_SET) + type->op;
  tegu_pe_emit(pe, put);
  pe->writes++;
}

// ---- From stores to calls -----------------------------------------------------------------------

typedef struct {
  const Object *object;
  int64_t detail;
  const Value *stored; // by TEGU_BINS_SET
} Array;

typedef struct {
  Draft *draft;
  Array arrays[TEGU_MOST_BINNED];
  int count;
  bool is_needed; // an ordinary kernel could not take the loop, or would be slow
  const char *reason;
} Search;

static bool is_bin_put(const Value *statement) {
  return statement->op == DO_PUT && statement->object->kind != MEMORY;
}

// `if (term > bin) bin = term;` becomes a store that raises the bin.
static void take_guarded_store(Value *branch, void *unused) {
  (void)unused;
  if (branch->op != DO_IF || !is_comparison(branch->in[0]) || branch->blocks[1]->first)
    return;
  const Value *put = branch->blocks[0]->first, *const *pair = (const Value **)branch->in[0]->in;
  if (!put || put->next || !is_bin_put(put) || put->detail / 16 != TEGU_BINS_SET)
    return;
  const bool raises = put->in[2] == pair[0];
  if (put->in[2] != pair[!raises] || put->in[1] != pair[raises])
    return;
  branch->op = DO_PUT;
  branch->detail = 16 * (raises ? TEGU_BINS_RAISE : TEGU_BINS_LOWER) + put->detail % 16;
  branch->object = put->object;
  branch->in[0] = put->in[0], branch->in[1] = put->in[1];
  branch->blocks[0] = branch->blocks[1] = NULL;
}

// A loop's counter is the same at all points.
static bool depends_on_point(const Value *value, int depth) {
  enum { DEEPEST = 12 };
  if (!value || value->stage != VARYING || value->start)
    return false;
  return value->op > DO_MATHS || depth > DEEPEST || depends_on_point(value->in[0], depth + 1) ||
         depends_on_point(value->in[1], depth + 1) || depends_on_point(value->in[2], depth + 1);
}

static bool needs_bins(Pe *pe, const Value *put) {
  if (put->object->kind == HOST || pe->job->flags & TEGU_BIND_ORDERED)
    return true;
  Value *length = put->object->extent;
  if (!length || !is_known(length) ||
      (length->stage == CONSTANT && length->now.integer <= LONGEST_PRIVATE))
    return false;
  return depends_on_point(put->in[0], 0) ||
         !tegu_pe_decide(pe, tegu_pe_with(pe, DO_LESS_EQUAL, length, MAX_ARRAY));
}

static int array_of(Search *search, const Value *put) {
  const Array wanted = {put->object, put->detail,
                        put->detail / 16 == TEGU_BINS_SET ? put->in[1] : NULL};
  for (int n = 0; n < search->count; n++)
    if (!memcmp(&search->arrays[n], &wanted, sizeof wanted))
      return n;
  if (search->count == TEGU_MOST_BINNED) {
    search->reason = "it changes too many of the host's arrays";
    return 0;
  }
  search->arrays[search->count] = wanted;
  return search->count++;
}

static void call_for_put(Value *statement, void *data) {
  Search *search = data;
  Pe *pe = search->draft->pe;
  if (statement->op == DO_WRITE)
    search->reason = "it writes to a field too";
  if (!is_bin_put(statement))
    return;
  const int op = (int)statement->detail / 16, kind = (int)statement->detail % 16;
  Value *address = statement->in[0], *term = statement->in[1];
  if (kind > IR_F64 || (op == TEGU_BINS_SET && !is_known(term)) ||
      (kind == IR_U64 && op != TEGU_BINS_ADD && op != TEGU_BINS_SET))
    search->reason = "what it stores depends on the order of its cells";
  search->is_needed |= needs_bins(pe, statement);
  statement->in[1] = tegu_pe_int(pe, array_of(search, statement));
  statement->in[0] = pe->board;
  statement->in[2] = tegu_pe_int(pe, op);
  statement->in[3] = address;
  statement->in[4] = term;
  statement->op = DO_CALL;
  statement->text = kind >= IR_F32 ? "tegu_bin_real" : "tegu_bin_integer";
}

static void find_fetch(Value *statement, void *data) {
  if (is_fetch(statement))
    ((Search *)data)->reason = "it reads what it changes";
}

static void visit_parts(Search *search, void (*visit)(Value *, void *)) {
  const Pe *pe = search->draft->pe;
  for (int part = 0; part < pe->part_count; part++)
    tegu_draft_visit(pe->parts[part], visit, search);
}

static void describe(const Search *search, TeguBinding *binding) {
  static const TeguHostType types[] = {
      [IR_BOOL] = TEGU_HOST_BOOL,          [IR_I8] = TEGU_HOST_CHAR,
      [IR_U8] = TEGU_HOST_UNSIGNED_CHAR,   [IR_I16] = TEGU_HOST_SHORT,
      [IR_U16] = TEGU_HOST_UNSIGNED_SHORT, [IR_I32] = TEGU_HOST_INT,
      [IR_U32] = TEGU_HOST_UNSIGNED,       [IR_I64] = TEGU_HOST_LONG,
      [IR_U64] = TEGU_HOST_UNSIGNED_LONG,  [IR_F32] = TEGU_HOST_FLOAT,
      [IR_F64] = TEGU_HOST_DOUBLE};
  TeguBins *bins = tegu_allocate((size_t)search->count, sizeof *bins);
  for (int n = 0; n < search->count; n++) {
    const Array *array = &search->arrays[n];
    bins[n] = (TeguBins){(int)array->detail / 16, types[array->detail % 16],
                         array->object->kind == TOTAL ? array->object->name : -1};
  }
  binding->bins = bins;
  binding->binned_count = search->count;
}

const char *tegu_draft_bin(Draft *draft) {
  Search search = {.draft = draft};
  tegu_draft_tidy(draft->pe);
  visit_parts(&search, take_guarded_store);
  visit_parts(&search, call_for_put);
  tegu_draft_tidy(draft->pe);
  visit_parts(&search, find_fetch);
  draft->pe->total_count = 0;
  if (search.reason || !search.is_needed)
    return search.reason ? search.reason : "it needs no bins";
  describe(&search, &draft->binding);
  return NULL;
}
