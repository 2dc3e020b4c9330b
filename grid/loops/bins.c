// The kernel runs twice. The first run finds which bins get terms and how large those are, and the
// second adds them up in the device's memory. Only one number for each bin comes to the host.
#include "grid/loops/bins.h"

#include "gpu/sparse.h"
#include "grid/loops/records.h"
#include "grid/mesh.h"
#include "grid/tables.h"

#include <stdlib.h>

__asm__(".pushsection .rodata\n"
        "tegu_merge_text:\n"
        ".incbin \"gpu/boards.h\"\n"
        ".incbin \"grid/loops/merge.inc\"\n"
        ".byte 0\n"
        ".popsection");
extern const char tegu_merge_text[] __attribute__((visibility("hidden")));

enum {
  MOST_BINS = 1 << 24,        // of one array
  MOST_LIMBS = 9,             // so terms below 2^-180 of the largest lose digits
  MOST_COPIES = 64,           // each for at least...
  CELLS_PER_COPY = 4096,      // ...so many cells,
  MOST_COPIED_WORDS = 1 << 20 // within this many words
};

// One array of a run.
typedef struct {
  const TeguBins *bins;
  TeguBinBoard *board;
  char *first; // on the host
  int count;
  size_t first_word;
  TeguNumber *results;
} Array;

static bool holds_reals(const Array *array) {
  return array->bins->type >= TEGU_HOST_FLOAT;
}

static size_t bytes_of(const Array *array) {
  return (size_t)array->count << array->board->size_shift;
}

// ---- After the survey ---------------------------------------------------------------------------

static char *host_address(const TeguSweep *sweep, const Array *array) {
  const uint64_t first = ~array->board->first_inverted;
  if (array->bins->reduction < 0)
    return (char *)(uintptr_t)first;
  const TeguReduced *reduced = &sweep->reduced[array->bins->reduction];
  const int64_t size = INT64_C(1) << array->board->size_shift;
  const int64_t low = (int64_t)(first - TEGU_REDUCED_ORIGIN) / size;
  const int64_t high = (int64_t)(array->board->last - TEGU_REDUCED_ORIGIN) / size;
  if (low < 0 || high >= (reduced->count ? reduced->count : 1))
    tegu_fatal_at(sweep->loop->file, sweep->loop->line,
                  "this loop changes number %lld of a reduced array that has %d numbers",
                  (long long)(low < 0 ? low : high), reduced->count);
  return (char *)reduced->address + low * size;
}

static void choose_limbs(const Array *array) {
  TeguBinBoard *board = array->board;
  board->limbs = 1;
  if (array->bins->op != TEGU_BINS_ADD || !holds_reals(array))
    return;
  const int most = (int)board->most, least = (int)~board->least_inverted;
  const int lowest = most - (MOST_LIMBS - 3) * TEGU_LIMB_BITS;
  board->low_exponent = least > lowest ? least : lowest;
  board->limbs = (most - board->low_exponent) / TEGU_LIMB_BITS + 3;
}

// False if the host must run the loop.
static bool lay_out(const TeguSweep *sweep, const TeguBinding *binding, Array *array) {
  TeguBinBoard *board = array->board;
  board->size_shift = __builtin_ctzll(tegu_host_size(array->bins->type));
  if (!board->first_inverted)
    return true;
  array->first = host_address(sweep, array);
  const uint64_t count = ((board->last - ~board->first_inverted) >> board->size_shift) + 1;
  if (count > MOST_BINS || board->most == TEGU_NOT_FINITE)
    return false;
  array->count = (int)count;
  choose_limbs(array);
  board->words_per_copy = (long long)array->count * board->limbs;
  board->copies = 1;
  while (board->copies < MOST_COPIES && board->copies * (long)CELLS_PER_COPY < tegu_grid.n &&
         board->copies * board->words_per_copy < MOST_COPIED_WORDS / 2)
    board->copies *= 2;
  return !tegu_binding_reads(binding, array->first, bytes_of(array));
}

// ---- Results ------------------------------------------------------------------------------------

static void merge(const Array *array, TeguNumber *results) {
  static TeguPass pass = {"sums into bins", 1, tegu_merge_text, NULL};
  struct {
    TeguBinBoard bins;
    TeguNumber *results;
    int count, blocks, adds, of_reals;
  } arguments = {*array->board,
                 results,
                 array->count,
                 tegu_blocks_for(array->count),
                 array->bins->op == TEGU_BINS_ADD,
                 holds_reals(array)};
  if (array->count > 0)
    tegu_enqueue_pass(&pass, arguments.blocks, &arguments, sizeof arguments);
}

// A result of zero changes nothing, and may lie between the bins, in another member of a struct.
static bool is_changed(const Array *array, const char *address) {
  const size_t distance = (uintptr_t)address - (uintptr_t)array->first;
  return distance < bytes_of(array) && array->results[distance >> array->board->size_shift].integer;
}

// Whether a number is changed in two ways, whose order would matter.
static bool collide(const Array *one, const Array *other) {
  if (one->bins->op == other->bins->op && one->bins->op != TEGU_BINS_SET)
    return false;
  for (int n = 0; n < one->count; n++)
    if (one->results[n].integer &&
        is_changed(other, one->first + ((size_t)n << one->board->size_shift)))
      return true;
  return false;
}

// Undoes the keys of gpu/specialise/bins.inc.
static TeguNumber extreme_of(const Array *array, uint64_t word) {
  const uint64_t sign = UINT64_C(1) << 63, key = array->bins->op == TEGU_BINS_RAISE ? word : ~word;
  return (TeguNumber){(int64_t)(holds_reals(array) && !(key & sign) ? ~key : key ^ sign)};
}

static void apply(const Array *array) {
  static const TeguOperator operators[] = {
      [TEGU_BINS_ADD] = TEGU_SUM, [TEGU_BINS_LOWER] = TEGU_MIN, [TEGU_BINS_RAISE] = TEGU_MAX};
  const TeguHostType type = array->bins->type;
  const int op = array->bins->op;
  for (int n = 0; n < array->count; n++) {
    TeguNumber number = array->results[n];
    if (!number.integer)
      continue;
    if (op == TEGU_BINS_SET)
      number.integer = (int64_t)array->board->value;
    else
      number = tegu_host_combine(operators[op], type, tegu_host_load(array->first, type, n),
                                 op == TEGU_BINS_ADD ? number
                                                     : extreme_of(array, (uint64_t)number.integer));
    tegu_host_store(array->first, type, n, number);
  }
}

static bool deliver(Array *arrays, int count) {
  size_t total = 0;
  for (int n = 0; n < count; n++)
    total += (size_t)arrays[n].count;
  const TeguTable merged = tegu_table_new(total, sizeof(TeguNumber), NULL);
  TeguNumber *results = tegu_allocate(total + 1, sizeof *results), *next = results;
  for (Array *array = arrays; array < arrays + count; next += array++->count) {
    array->results = next;
    merge(array, (TeguNumber *)merged.entries + (next - results));
  }
  tegu_table_read(merged, total, sizeof *results, results);
  tegu_table_free(merged);
  bool are_apart = true;
  for (int n = 0; n < count; n++)
    for (int other = 0; other < n; other++)
      are_apart &= !collide(&arrays[n], &arrays[other]);
  for (int n = 0; are_apart && n < count; n++)
    apply(&arrays[n]);
  free(results);
  return are_apart;
}

bool tegu_run_binned(TeguSweep *sweep, const TeguBinding *binding) {
  const int count = binding->binned_count;
  TeguBinBoard boards[TEGU_MOST_BINNED] = {0};
  Array arrays[TEGU_MOST_BINNED];
  const size_t board_bytes = (size_t)count * sizeof *boards;
  tegu_run_with_board(sweep, binding, boards, board_bytes);
  tegu_read_board(boards, board_bytes);
  bool is_possible = true;
  size_t words = 0;
  for (int n = 0; n < count; n++) {
    arrays[n] = (Array){&binding->bins[n], &boards[n], .first_word = words};
    is_possible &= lay_out(sweep, binding, &arrays[n]);
    words += (size_t)(boards[n].copies * boards[n].words_per_copy);
  }
  if (!is_possible || words == 0)
    return is_possible;
  const TeguTable table = tegu_table_new(words, sizeof *boards->words, NULL);
  for (int n = 0; n < count; n++)
    boards[n].words = (unsigned long long *)table.entries + arrays[n].first_word;
  tegu_run_with_board(sweep, binding, boards, board_bytes);
  const bool is_done = deliver(arrays, count);
  tegu_table_free(table);
  return is_done;
}
