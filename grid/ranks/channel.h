// The exchange of packed values between ranks, for uniform grids and trees alike. One takes three
// calls, which every rank makes in the same order, if only to send nothing:
//
//   tegu_channel_prepare(&channel, peers, count);   then queue what fills each peer's `outgoing`
//   tegu_channel_start(&channel, what, details);    then queue work that needs nothing of it
//   tegu_channel_finish(&channel);                  then queue what reads each peer's `incoming`
//
// The host waits for the packing alone, so the work between start and finish runs while the
// messages travel. Exchanges on different channels may be under way together.
#ifndef TEGU_GRID_RANKS_CHANNEL_H
#define TEGU_GRID_RANKS_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Another rank, and one message each way. A size of 0 is no message, and both ranks must agree on
// the sizes.
typedef struct {
  int rank;
  size_t outgoing_bytes, incoming_bytes;
  // Set by tegu_channel_prepare(). The messages of one direction follow each other without gaps, in
  // the order of the peers, so that one kernel can pack them all.
  char *outgoing, *incoming;
} TeguPeer;

// Who reads and writes the messages. On CPU grids they are always in ordinary memory.
typedef enum {
  TEGU_PACKED_BY_KERNELS, // device memory where MPI is GPU-aware, else pinned memory
  TEGU_PACKED_BY_EITHER,  // pinned memory
  TEGU_PACKED_BY_HOST     // ordinary memory, and the device is left alone
} TeguPacker;

// Zero at first, but for `packer`.
typedef struct {
  TeguPacker packer;
  struct TeguChannelState *state;
} TeguChannel;

// Finds room for the messages. `peers` is copied. The addresses stay the same from one exchange to
// the next unless the messages outgrow their room, and `incoming` keeps its values for all work
// that is queued before the next call.
void tegu_channel_prepare(TeguChannel *channel, TeguPeer *peers, int count);
// Launches what is queued, and does not wait for it. Fatal unless all ranks give the same `what`,
// a lasting string such as "an exchange for a stencil", and the same `details`.
void tegu_channel_start(TeguChannel *channel, const char *what, uint64_t details);
// Launches what is queued, and returns when the messages have left and arrived.
void tegu_channel_finish(TeguChannel *channel);

#endif
