#include "grid/ranks/channel.h"

#include "base/report.h"
#include "gpu/profile.h"
#include "gpu/sharing.h"
#include "grid/ranks/world.h"

#include <stdlib.h>

typedef enum { ORDINARY, PINNED, ON_DEVICE } Memory;

typedef struct {
  char *bytes;
  size_t capacity;
} Room;

typedef struct TeguChannelState {
  Memory memory;
  Room outgoing, incoming;
  TeguPeer *peers;
  MPI_Request *requests;
  int peer_count, request_count;
  int tag, fence;
  const char *what;
  size_t bytes_sent;
  double time_sent;
} State;

// ---- Memory -------------------------------------------------------------------------------------

static Memory memory_for(TeguPacker packer) {
  if (!tegu_program.device || packer == TEGU_PACKED_BY_HOST)
    return ORDINARY;
  return packer == TEGU_PACKED_BY_KERNELS && tegu_mpi_reads_device_memory() ? ON_DEVICE : PINNED;
}

static void release(Room *room, Memory memory) {
  if (room->bytes && memory != ORDINARY)
    tegu_launch_all(); // the device then finishes with the memory before it is freed
  if (memory == ORDINARY)
    free(room->bytes);
  else if (memory == PINNED)
    tegu_device_release_pinned(room->bytes);
  else
    tegu_device_release(room->bytes);
  *room = (Room){0};
}

static char *reserve(Room *room, Memory memory, size_t bytes) {
  if (bytes < room->capacity)
    return room->bytes;
  release(room, memory);
  room->capacity = bytes + bytes / 2 + 1;
  room->bytes = memory == ORDINARY ? tegu_allocate(room->capacity, 1)
                : memory == PINNED ? tegu_device_allocate_pinned(room->capacity)
                                   : tegu_device_allocate(room->capacity);
  if (!room->bytes)
    tegu_fatal("out of device memory: %.1f MiB wanted for messages between ranks",
               (double)room->capacity / (1 << 20));
  return room->bytes;
}

void tegu_channel_prepare(TeguChannel *channel, TeguPeer *peers, int count) {
  if (!channel->state) {
    channel->state = tegu_allocate(1, sizeof(State));
    channel->state->memory = memory_for(channel->packer);
  }
  State *state = channel->state;
  size_t outgoing_bytes = 0, incoming_bytes = 0;
  for (int n = 0; n < count; n++)
    outgoing_bytes += peers[n].outgoing_bytes, incoming_bytes += peers[n].incoming_bytes;
  char *outgoing = reserve(&state->outgoing, state->memory, outgoing_bytes);
  char *incoming = reserve(&state->incoming, state->memory, incoming_bytes);
  state->peer_count = count;
  state->peers = tegu_reallocate(state->peers, (size_t)count, sizeof *peers);
  state->requests = tegu_reallocate(state->requests, 2 * (size_t)count, sizeof(MPI_Request));
  for (int n = 0; n < count; n++) {
    peers[n].outgoing = outgoing, peers[n].incoming = incoming;
    outgoing += peers[n].outgoing_bytes, incoming += peers[n].incoming_bytes;
    state->peers[n] = peers[n];
  }
}

// ---- Messages -----------------------------------------------------------------------------------

static void post(State *state) {
  state->time_sent = tegu_profiling ? tegu_seconds() : 0;
  state->request_count = 0;
  state->bytes_sent = 0;
  const TeguPeer *end = state->peers + state->peer_count;
  for (const TeguPeer *peer = state->peers; peer < end; peer++)
    if (peer->incoming_bytes > 0)
      MPI_Irecv(peer->incoming, tegu_world_count(peer->incoming_bytes), MPI_BYTE, peer->rank,
                state->tag, tegu_world, &state->requests[state->request_count++]);
  for (const TeguPeer *peer = state->peers; peer < end; peer++)
    if (peer->outgoing_bytes > 0) {
      MPI_Isend(peer->outgoing, tegu_world_count(peer->outgoing_bytes), MPI_BYTE, peer->rank,
                state->tag, tegu_world, &state->requests[state->request_count++]);
      tegu_stats.messages++;
      state->bytes_sent += peer->outgoing_bytes;
    }
  tegu_stats.message_bytes += state->bytes_sent;
}

// A GPU is still packing when the exchange starts. Anything else has done so by then.
static bool is_packed_later(const State *state) {
  return state->memory != ORDINARY && strcmp(tegu_device_name(), "host") != 0;
}

void tegu_channel_start(TeguChannel *channel, const char *what, uint64_t details) {
  enum { TAGS = 1024 }; // more than can be under way, and fewer than any MPI has
  static unsigned started;
  State *state = channel->state;
  state->what = what;
  state->tag = TEGU_TAG_CHANNELS + (int)(started++ % TAGS);
  if (state->memory != ORDINARY)
    state->fence = tegu_fence();
  tegu_world_meet(what, details);
  if (!is_packed_later(state))
    post(state);
}

// The fence also lies after the work that read the last exchange's messages, whose room is reused.
void tegu_channel_finish(TeguChannel *channel) {
  State *state = channel->state;
  if (state->memory != ORDINARY) {
    tegu_launch_all();
    tegu_wait_for_fence(state->fence);
  }
  if (is_packed_later(state))
    post(state);
  MPI_Waitall(state->request_count, state->requests, MPI_STATUSES_IGNORE);
  tegu_stats.exchanges++;
  tegu_stats.direct_exchanges += state->memory == ON_DEVICE;
  if (tegu_profiling && state->request_count > 0)
    tegu_profile_exchange(state->what, state->time_sent, state->bytes_sent);
}
