// Which cells pass between ranks, and the exchange of their values. A rank asks the owners for its
// cells by position, once for each mesh. The host sees those cells' positions, and no others.
#include "base/text.h"
#include "gpu/profile.h"
#include "grid/parts/parts.h"
#include "grid/ranks/channel.h"
#include "grid/ranks/world.h"

#include <stdlib.h>

#define TEGU_FUNCTION static inline
#include "grid/parts/packing.h"

__asm__(".pushsection .rodata\n"
        "tegu_packing_text:\n"
        ".incbin \"grid/tree/passes/part_tables.h\"\n"
        ".incbin \"grid/parts/packing.h\"\n"
        ".ascii \"typedef TeguPacking tg_arguments;\\nTG_KERNEL {\\nTG_ENTER;\\n\"\n"
        ".ascii \"TG_EACH(item, tg_args.first, tg_args.end, tg_args.blocks)\\n\"\n"
        ".ascii \"move_seam_cell(&tg_args, item);\\n}\\n\"\n"
        ".byte 0\n"
        ".popsection");
extern const char tegu_packing_text[] __attribute__((visibility("hidden")));

// The cells that leave, or those that arrive, sorted by level.
typedef struct {
  TeguArray *cells, *sums; // as TeguPacking has them
} Direction;

static Direction outgoing, incoming;
static TeguPeer *peers;
static int peer_count;
static bool is_planned;
static const TeguKey *owners_cuts; // of cells that arrive for good; NULL for copies

static TeguChannel channel = {.packer = TEGU_PACKED_BY_KERNELS};

// The exchange that is under way.
static struct {
  TeguColumns *arrays;
  int count, first_level, end_level, columns, value_bytes;
} exchange;

static int *starts_of(const int *counts) {
  int *starts = tegu_allocate((size_t)tegu_rank_count + 1, sizeof *starts);
  for (int rank = 0; rank < tegu_rank_count; rank++)
    starts[rank + 1] = tegu_world_count((size_t)starts[rank] + (size_t)counts[rank]);
  return starts;
}

void *tegu_deliver(const char *what, const void *items, size_t size, int *counts) {
  int *sent = memcpy(tegu_allocate((size_t)tegu_rank_count, sizeof *sent), counts,
                     (size_t)tegu_rank_count * sizeof *sent);
  tegu_stats.gathers++;
  tegu_world_meet(what, 0);
  MPI_Alltoall(sent, 1, MPI_INT, counts, 1, MPI_INT, tegu_world);
  int *from = starts_of(sent), *to = starts_of(counts);
  void *received = tegu_allocate((size_t)to[tegu_rank_count] + 1, size);
  MPI_Datatype type;
  MPI_Type_contiguous((int)size, MPI_BYTE, &type);
  MPI_Type_commit(&type);
  MPI_Alltoallv(items, sent, from, type, received, counts, to, type, tegu_world);
  MPI_Type_free(&type);
  for (int rank = 0; rank < tegu_rank_count; rank++)
    tegu_stats.messages += sent[rank] > 0;
  tegu_stats.message_bytes += (size_t)from[tegu_rank_count] * size;
  free(sent), free(from), free(to);
  return received;
}

// ---- Planning -----------------------------------------------------------------------------------

void tegu_forget_seams(const TeguKey *old_cuts) {
  is_planned = false;
  owners_cuts = old_cuts;
}

// On the heap, by owner and then by level.
static TeguSpot *wanted_spots(int *counts) {
  TeguPassArguments tree = tegu_part_arguments(TEGU_READ);
  const int count =
      tegu_choose_cells(owners_cuts ? TEGU_PASS_pick_arrivals : TEGU_PASS_pick_copies, &tree);
  const TeguSpot *found = tegu_chosen_spots(count);
  int *owners = tegu_allocate((size_t)count + 1, sizeof *owners);
  tegu_find_owners(owners_cuts ? owners_cuts : tegu_cuts, found, count, owners);
  for (int n = 0; n < count; n++)
    counts[owners[n]]++;
  int *next = starts_of(counts);
  TeguSpot *sorted = tegu_allocate((size_t)count + 1, sizeof *sorted);
  for (int n = 0; n < count; n++)
    sorted[next[owners[n]]++] = found[n];
  free(owners), free(next);
  return sorted;
}

static int *sum_at(const Direction *direction, int level, int peer) {
  return (int *)direction->sums->readable + level * (peer_count + 1) + peer;
}

static void count_cells(Direction *direction, const TeguSpot *spots, const int *counts) {
  tegu_array_release(direction->sums);
  direction->sums = tegu_array_new((TEGU_TREE_LEVELS + 1) * ((size_t)peer_count + 1) * sizeof(int),
                                   "the tree's seams");
  tegu_array_host(direction->sums, TEGU_WRITE);
  for (int peer = 0; peer < peer_count; peer++)
    for (int n = 0; n < counts[peers[peer].rank]; n++)
      ++*sum_at(direction, spots++->level + 1, peer + 1);
  for (int level = 1; level <= TEGU_TREE_LEVELS; level++)
    for (int peer = 1; peer <= peer_count; peer++)
      *sum_at(direction, level, peer) += *sum_at(direction, level - 1, peer) +
                                         *sum_at(direction, level, peer - 1) -
                                         *sum_at(direction, level - 1, peer - 1);
}

static void list_cells(Direction *direction, const TeguSpot *spots, const int *counts) {
  count_cells(direction, spots, counts);
  const int total = *sum_at(direction, TEGU_TREE_LEVELS, peer_count);
  int next[TEGU_TREE_LEVELS];
  for (int level = 0; level < TEGU_TREE_LEVELS; level++)
    next[level] = *sum_at(direction, level, peer_count);
  tegu_array_release(direction->cells);
  direction->cells = tegu_array_new(((size_t)total + 1) * sizeof(TeguSeamCell), "the tree's seams");
  TeguSeamCell *cells = tegu_array_host(direction->cells, TEGU_WRITE);
  for (int peer = 0; peer < peer_count; peer++)
    for (int n = 0; n < counts[peers[peer].rank]; n++, spots++)
      cells[next[spots->level]++] = (TeguSeamCell){*spots, 0, peer, n};
  TeguPassArguments tree = tegu_pass_arguments(TEGU_READ);
  tree.to = tegu_array_device(direction->cells, TEGU_WRITE);
  tegu_pass_over(TEGU_PASS_find_seam_cells, &tree, 0, total);
}

static void plan(void) {
  const size_t ranks = (size_t)tegu_rank_count;
  int *wanted = tegu_allocate(ranks, sizeof(int)), *asked = tegu_allocate(ranks, sizeof(int));
  TeguSpot *arriving = wanted_spots(wanted);
  memcpy(asked, wanted, ranks * sizeof(int));
  TeguSpot *leaving = tegu_deliver("an exchange for a stencil", arriving, sizeof *arriving, asked);
  peers = tegu_reallocate(peers, ranks, sizeof *peers);
  peer_count = 0;
  for (int rank = 0; rank < tegu_rank_count; rank++)
    if (wanted[rank] || asked[rank])
      peers[peer_count++] = (TeguPeer){.rank = rank};
  list_cells(&incoming, arriving, wanted);
  list_cells(&outgoing, leaving, asked);
  free(wanted), free(asked), free(arriving), free(leaving);
  is_planned = true;
}

// ---- Exchanging ---------------------------------------------------------------------------------

static size_t layer_bytes(const TeguColumns *columns) {
  return (size_t)tegu_cell_capacity() * (size_t)columns->value_bytes;
}

static size_t message_bytes(const Direction *direction, int peer) {
  const int *low = sum_at(direction, exchange.first_level, peer);
  const int *high = sum_at(direction, exchange.end_level, peer);
  return (size_t)(high[1] - high[0] - low[1] + low[0]) * (size_t)exchange.columns *
         (size_t)exchange.value_bytes;
}

static void move_columns(TeguPacking *packing) {
  static TeguPass pass = {.name = "move_seam_cell", .text = tegu_packing_text};
  pass.dimension = tegu_program.dimensions;
  if (tegu_program.device) {
    packing->blocks = tegu_blocks_for(packing->end - packing->first);
    tegu_enqueue_pass(&pass, packing->blocks, packing, sizeof *packing);
  } else {
    for (int item = packing->first; item < packing->end; item++)
      move_seam_cell(packing, item);
  }
  packing->first_column += packing->column_count;
  packing->column_count = 0;
  packing->wide_columns = 0;
}

static void move_values(const Direction *direction) {
  const bool unpacks = direction == &incoming;
  TeguPacking packing;
  memset(&packing, 0, sizeof packing); // graphs compare arguments byte by byte
  packing.first = *sum_at(direction, exchange.first_level, peer_count);
  packing.end = *sum_at(direction, exchange.end_level, peer_count);
  if (packing.first == packing.end)
    return;
  packing.cells = tegu_array_device(direction->cells, TEGU_READ);
  packing.sums = tegu_array_device(direction->sums, TEGU_READ);
  packing.messages = unpacks ? peers[0].incoming : peers[0].outgoing;
  packing.all_columns = exchange.columns, packing.value_bytes = exchange.value_bytes;
  packing.first_level = exchange.first_level, packing.end_level = exchange.end_level;
  packing.peer_count = peer_count, packing.unpacks = unpacks;
  for (const TeguColumns *given = exchange.arrays; given < exchange.arrays + exchange.count;
       given++) {
    char *values = tegu_array_device(given->array, unpacks ? TEGU_WRITE : TEGU_READ);
    for (size_t byte = 0; byte < given->array->bytes; byte += layer_bytes(given)) {
      if (packing.column_count == TEGU_PACKED_COLUMNS)
        move_columns(&packing);
      packing.wide_columns |= (unsigned)(given->value_bytes == 8) << packing.column_count;
      packing.columns[packing.column_count++] = values + byte;
    }
  }
  move_columns(&packing);
}

void tegu_start_exchange(const TeguColumns *arrays, int count, int first_level, int last_level,
                         uint64_t details) {
  if (!is_planned)
    plan();
  exchange.arrays = tegu_reallocate(exchange.arrays, (size_t)count + 1, sizeof *arrays);
  exchange.count = count, exchange.columns = exchange.value_bytes = 0;
  exchange.first_level = first_level, exchange.end_level = last_level + 1;
  for (int n = 0; n < count; n++) {
    exchange.arrays[n] = arrays[n];
    exchange.columns += (int)(arrays[n].array->bytes / layer_bytes(&arrays[n]));
    if (arrays[n].value_bytes > exchange.value_bytes)
      exchange.value_bytes = arrays[n].value_bytes;
  }
  for (int peer = 0; peer < peer_count; peer++) {
    peers[peer].outgoing_bytes = message_bytes(&outgoing, peer);
    peers[peer].incoming_bytes = message_bytes(&incoming, peer);
  }
  tegu_channel_prepare(&channel, peers, peer_count);
  move_values(&outgoing);
  tegu_channel_start(&channel, "an exchange for a stencil",
                     tegu_mix(tegu_mix(details, (uint64_t)first_level), (uint64_t)last_level));
}

void tegu_finish_exchange(void) {
  tegu_channel_finish(&channel);
  move_values(&incoming);
}
