// Copies of other ranks' values. A value belongs to the rank whose share holds its index, and a
// ghost or a last face to the rank at that side.
#include "base/report.h"
#include "gpu/profile.h"
#include "gpu/sharing.h"
#include "grid/ranks.h"
#include "grid/ranks/channel.h"
#include "grid/ranks/copies.h"
#include "grid/uniform/levels.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NEIGHBOURS = 26, MOST_REQUESTS = 64 };

static TeguBuffer *requested[MOST_REQUESTS];
static int request_count;

// The host moves the values of a buffer that it holds, and cannot reach device memory.
static TeguChannel *channel_for(TeguBuffer *const *buffers, int count) {
  static TeguChannel for_kernels = {.packer = TEGU_PACKED_BY_KERNELS};
  static TeguChannel for_either = {.packer = TEGU_PACKED_BY_EITHER};
  for (int n = 0; n < count; n++)
    if (buffers[n]->readable)
      return &for_either;
  return &for_kernels;
}

static size_t bytes_of(const TeguBuffer *buffer, TeguBox box) {
  size_t bytes = (size_t)buffer->layers * tegu_program.real_size;
  for (int axis = 0; axis < 3; axis++)
    bytes *= box.high[axis] > box.low[axis] ? (size_t)(box.high[axis] - box.low[axis]) : 0;
  return bytes;
}

static TeguBox owned_by(int rank, TeguBuffer *buffer) {
  return tegu_split_region(&tegu_split, rank, tegu_seams(buffer)->level, tegu_even_rim(0), true);
}

// Stands for a buffer, and for how much of it is copied, in the same way on all ranks.
static uint64_t describe(uint64_t digest, TeguBuffer *buffer) {
  int field = 0;
  while (field < tegu_field_count &&
         tegu_levels[tegu_seams(buffer)->level].buffers[field] != buffer)
    field++;
  digest = tegu_mix(tegu_mix(digest, (uint64_t)field), (uint64_t)tegu_seams(buffer)->level);
  const TeguRim rim = tegu_fresh_rim(buffer, true);
  for (int axis = 0; tegu_seams(buffer)->level > tegu_split.shared_level && axis < 3; axis++)
    if (tegu_split.ranks[axis] > 1)
      digest =
          tegu_mix(tegu_mix(digest, (uint64_t)rim.cells[0][axis]), (uint64_t)rim.cells[1][axis]);
  return digest;
}

// ---- The shared level ---------------------------------------------------------------------------

typedef struct {
  char *bytes;
  size_t capacity;
} Scratch;

static void finish_packing(void) {
  if (!tegu_program.device)
    return;
  tegu_launch_all();
  tegu_wait_for_fence(tegu_fence());
}

static char *reserve(Scratch *scratch, size_t bytes) {
  if (bytes < scratch->capacity)
    return scratch->bytes;
  scratch->capacity = bytes + bytes / 2 + 1;
  if (!tegu_program.device)
    return scratch->bytes = tegu_reallocate(scratch->bytes, scratch->capacity, 1);
  finish_packing();
  tegu_device_release_pinned(scratch->bytes);
  return scratch->bytes = tegu_device_allocate_pinned(scratch->capacity);
}

// Copies packed values of `part` to their places among the packed values of `whole`.
static void place(char *to, TeguBox whole, const char *from, TeguBox part, int layers) {
  const int last = tegu_program.dimensions - 1;
  const size_t row = (size_t)(part.high[last] - part.low[last]) * tegu_program.real_size;
  part.high[last] = part.low[last] + 1;
  for (int layer = 0; layer < layers; layer++)
    for (int i = part.low[0]; i < part.high[0]; i++)
      for (int j = part.low[1]; j < part.high[1]; j++, from += row) {
        const int cell[3] = {i, j, part.low[2]};
        int64_t element = layer;
        for (int axis = 0; axis < 3; axis++)
          element = element * (whole.high[axis] - whole.low[axis]) + cell[axis] - whole.low[axis];
        memcpy(to + (size_t)element * tegu_program.real_size, from, row);
      }
}

static void gather(TeguBuffer *buffer) {
  // Kernels fill the first and read the second, which is written only after a wait for the device.
  static Scratch outgoing, incoming;
  const TeguBox whole = buffer->layout->stored;
  tegu_world_meet("the gathering of a coarse level", describe(0, buffer));
  char *parts = reserve(&outgoing, (size_t)tegu_world_count(bytes_of(buffer, whole)));
  int *sizes = tegu_allocate(2 * (size_t)tegu_rank_count, sizeof *sizes);
  int *starts = sizes + tegu_rank_count;
  for (int rank = 0; rank < tegu_rank_count; rank++) {
    sizes[rank] = tegu_world_count(bytes_of(buffer, owned_by(rank, buffer)));
    starts[rank] = rank > 0 ? starts[rank - 1] + sizes[rank - 1] : 0;
  }
  tegu_stats.gathers++;
  tegu_buffer_queue_box(buffer, owned_by(tegu_rank, buffer), parts + starts[tegu_rank], TEGU_READ);
  finish_packing();
  MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_BYTE, parts, sizes, starts, MPI_BYTE, tegu_world);
  char *values = reserve(&incoming, bytes_of(buffer, whole));
  for (int rank = 0; rank < tegu_rank_count; rank++)
    place(values, whole, parts + starts[rank], owned_by(rank, buffer), buffer->layers);
  tegu_buffer_queue_box(buffer, whole, values, TEGU_WRITE);
  memset(tegu_seams(buffer)->spoiled, 0, sizeof tegu_seams(buffer)->spoiled);
  free(sizes);
}

// ---- Split levels -------------------------------------------------------------------------------

// The values that `sender` owns and `receiver` keeps copies of.
static TeguBox seam(TeguBuffer *buffer, int sender, int receiver) {
  TeguBox box = owned_by(sender, buffer);
  const TeguBox wanted = tegu_split_region(&tegu_split, receiver, tegu_seams(buffer)->level,
                                           tegu_fresh_rim(buffer, true), true);
  for (int axis = 0; axis < 3; axis++) {
    if (box.low[axis] < wanted.low[axis])
      box.low[axis] = wanted.low[axis];
    if (box.high[axis] > wanted.high[axis])
      box.high[axis] = wanted.high[axis];
  }
  return box;
}

static size_t message_bytes(int sender, int receiver) {
  size_t bytes = 0;
  for (int n = 0; n < request_count; n++)
    bytes += bytes_of(requested[n], seam(requested[n], sender, receiver));
  return bytes;
}

// Packs or unpacks one message, as this rank is its sender or its receiver.
static void move_seams(char *values, int sender, int receiver) {
  for (int n = 0; n < request_count; n++) {
    const TeguBox box = seam(requested[n], sender, receiver);
    const size_t bytes = bytes_of(requested[n], box);
    if (bytes > 0)
      tegu_buffer_queue_box(requested[n], box, values,
                            sender == tegu_rank ? TEGU_READ : TEGU_WRITE);
    values += bytes;
  }
}

static int list_neighbours(int neighbours[MOST_NEIGHBOURS]) {
  int centre[3], count = 0;
  tegu_split_position(&tegu_split, tegu_rank, centre);
  for (int n = 0; n < 27; n++) {
    const int position[3] = {centre[0] + n / 9 - 1, centre[1] + n / 3 % 3 - 1,
                             centre[2] + n % 3 - 1};
    const int rank = tegu_split_rank_at(&tegu_split, position);
    if (rank >= 0 && rank != tegu_rank)
      neighbours[count++] = rank;
  }
  return count;
}

static void exchange_requested(void) {
  if (request_count == 0)
    return;
  int neighbours[MOST_NEIGHBOURS];
  TeguPeer peers[MOST_NEIGHBOURS];
  const int count = list_neighbours(neighbours);
  for (int n = 0; n < count; n++)
    peers[n] = (TeguPeer){.rank = neighbours[n],
                          .outgoing_bytes = message_bytes(tegu_rank, neighbours[n]),
                          .incoming_bytes = message_bytes(neighbours[n], tegu_rank)};
  TeguChannel *channel = channel_for(requested, request_count);
  tegu_channel_prepare(channel, peers, count);
  for (int n = 0; n < count; n++)
    move_seams(peers[n].outgoing, tegu_rank, peers[n].rank);
  uint64_t details = 0;
  for (int n = 0; n < request_count; n++)
    details = describe(details, requested[n]);
  tegu_channel_start(channel, "an exchange for a stencil", details);
  tegu_channel_finish(channel);
  for (int n = 0; n < count; n++)
    move_seams(peers[n].incoming, peers[n].rank, tegu_rank);
  request_count = 0;
}

static bool is_verified; // for the requests since the last exchange

void tegu_ranks_exchange(void) {
  exchange_requested();
  is_verified = false;
}

// ---- Requests -----------------------------------------------------------------------------------

void tegu_refresh_rim(TeguBuffer *buffer, TeguRim wanted) {
  if (tegu_rim_holds(tegu_fresh_rim(buffer, true), wanted))
    return;
  if (tegu_seams(buffer)->level == tegu_split.shared_level) {
    gather(buffer);
    return;
  }
  bool listed = false;
  for (int n = 0; n < request_count; n++)
    listed |= requested[n] == buffer;
  if (!listed && request_count == MOST_REQUESTS)
    exchange_requested();
  if (!listed)
    requested[request_count++] = buffer;
  wanted = tegu_wider_rim(wanted, tegu_fresh_rim(buffer, true));
  tegu_set_fresh_rim(buffer, TEGU_CELL_COPIES,
                     tegu_wider_rim(wanted, tegu_fresh_rim(buffer, false)));
  tegu_set_fresh_rim(buffer, TEGU_GHOST_COPIES, wanted);
}

void tegu_ranks_request(TeguBuffer *buffer, int level, TeguAnchor anchor, const int low[3],
                        const int high[3]) {
  if (tegu_seams(buffer)->level < tegu_split.shared_level)
    return;
  const TeguRim reach = tegu_reach(level, anchor, low, high);
  if (tegu_seams(buffer)->level > tegu_split.shared_level &&
      !tegu_rim_holds(tegu_even_rim(0), reach) && !is_verified) {
    tegu_verify_copies();
    is_verified = true;
  }
  tegu_refresh_rim(buffer, reach);
}

void tegu_ranks_before_host_read(TeguBuffer *buffer) {
  const int unused[3] = {0};
  tegu_ranks_request(buffer, tegu_seams(buffer)->level, TEGU_FROM_ORIGIN, unused, unused);
  tegu_ranks_exchange();
}

// ---- Periodic sides -----------------------------------------------------------------------------

static TeguBox slab(const TeguBuffer *buffer, int axis, int first, int thickness) {
  TeguBox box = buffer->layout->stored;
  box.low[axis] = first, box.high[axis] = first + thickness;
  return box;
}

// A rank between the two sides has no partner, and takes part so that all cut their kernels alike.
static void trade(TeguBuffer *buffer, int partner, TeguBox given, TeguBox taken, uint64_t details) {
  TeguPeer peer = {.rank = partner,
                   .outgoing_bytes = bytes_of(buffer, given),
                   .incoming_bytes = bytes_of(buffer, taken)};
  TeguChannel *channel = channel_for(&buffer, 1);
  tegu_channel_prepare(channel, &peer, partner >= 0);
  if (partner >= 0)
    tegu_buffer_queue_box(buffer, given, peer.outgoing, TEGU_READ);
  tegu_channel_start(channel, "a copy across a periodic side", details);
  tegu_channel_finish(channel);
  if (partner >= 0)
    tegu_buffer_queue_box(buffer, taken, peer.incoming, TEGU_WRITE);
}

// Slabs include the copies along other axes, so ghosts there are as fresh as their images.
void tegu_ranks_wrap(TeguBuffer *buffer, int level, int axis) {
  const int last = tegu_split.ranks[axis] - 1, cells = tegu_levels[level].cells[axis];
  if (last > 0 && level == tegu_split.shared_level)
    tegu_ranks_before_host_read(buffer);
  tegu_set_fresh_rim(buffer, TEGU_GHOST_COPIES, tegu_fresh_rim(buffer, true));
  if (last == 0 || level <= tegu_split.shared_level) {
    tegu_buffer_wrap(buffer, axis);
    return;
  }
  int position[3];
  tegu_split_position(&tegu_split, tegu_rank, position);
  const uint64_t details = (uint64_t)level * 3 + (uint64_t)axis;
  const int mine = position[axis];
  position[axis] = last - mine;
  const int partner = tegu_split_rank_at(&tegu_split, position);
  if (mine == 0)
    trade(buffer, partner, slab(buffer, axis, 0, TEGU_GHOSTS_HIGH),
          slab(buffer, axis, -TEGU_GHOSTS_LOW, TEGU_GHOSTS_LOW), details);
  else if (mine == last)
    trade(buffer, partner, slab(buffer, axis, cells - TEGU_GHOSTS_LOW, TEGU_GHOSTS_LOW),
          slab(buffer, axis, cells, TEGU_GHOSTS_HIGH), details);
  else
    trade(buffer, -1, (TeguBox){0}, (TeguBox){0}, details);
}
