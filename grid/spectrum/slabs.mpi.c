#include "grid/spectrum/slabs.h"

#include "grid/ranks/world.h"

#include <stdlib.h>

#define EACH_POINT(at, box)                                                                        \
  for (int at[3] = {(box).low[0], 0, 0}; (at)[0] < (box).high[0]; (at)[0]++)                       \
    for ((at)[1] = (box).low[1]; (at)[1] < (box).high[1]; (at)[1]++)                               \
      for ((at)[2] = (box).low[2]; (at)[2] < (box).high[2]; (at)[2]++)

static TeguBox common_part(TeguBox a, TeguBox b) {
  for (int axis = 0; axis < 3; axis++) {
    a.low[axis] = a.low[axis] > b.low[axis] ? a.low[axis] : b.low[axis];
    a.high[axis] = a.high[axis] < b.high[axis] ? a.high[axis] : b.high[axis];
    a.high[axis] = a.high[axis] > a.low[axis] ? a.high[axis] : a.low[axis];
  }
  return a;
}

static size_t points_in(TeguBox box) {
  size_t count = 1;
  for (int axis = 0; axis < 3; axis++)
    count *= (size_t)(box.high[axis] - box.low[axis]);
  return count;
}

static int64_t place_of(const int at[3], const TeguBox *box, const int64_t strides[3]) {
  return (at[0] - box->low[0]) * strides[0] + (at[1] - box->low[1]) * strides[1] +
         (at[2] - box->low[2]) * strides[2];
}

static float *packed(const float *values, TeguBox from, int width, TeguBox part) {
  const int64_t row = (int64_t)width * (from.high[2] - from.low[2]);
  const int64_t strides[3] = {row * (from.high[1] - from.low[1]), row, width};
  float *message = tegu_reallocate(NULL, points_in(part) * (size_t)width + 1, sizeof *message);
  float *next = message;
  EACH_POINT(at, part)
  for (int n = 0; n < width; n++)
    *next++ = values[place_of(at, &from, strides) + n];
  return message;
}

// One pair of ranks at a time, so that no more than two messages take memory.
void tegu_deal_boxes(const float *values, TeguBox from, int width, float *sums, TeguBox to,
                     const int64_t strides[3]) {
  TeguBox own[2] = {from, to}, (*boxes)[2] = tegu_allocate((size_t)tegu_rank_count, sizeof own);
  tegu_world_meet("a spectrum", (uint64_t)width);
  MPI_Allgather(own, sizeof own, MPI_BYTE, boxes, sizeof own, MPI_BYTE, tegu_world);
  for (int shift = 0; shift < tegu_rank_count; shift++) {
    const int taker = (tegu_rank + shift) % tegu_rank_count;
    const int giver = (tegu_rank + tegu_rank_count - shift) % tegu_rank_count;
    const TeguBox given = common_part(from, boxes[taker][1]),
                  taken = common_part(boxes[giver][0], to);
    float *outgoing = packed(values, from, width, given);
    float *incoming = tegu_allocate(points_in(taken) * (size_t)width + 1, sizeof *incoming);
    MPI_Sendrecv(outgoing, tegu_world_count(points_in(given) * (size_t)width), MPI_FLOAT, taker,
                 TEGU_TAG_SLABS, incoming, tegu_world_count(points_in(taken) * (size_t)width),
                 MPI_FLOAT, giver, TEGU_TAG_SLABS, tegu_world, MPI_STATUS_IGNORE);
    const float *next = incoming;
    EACH_POINT(at, taken)
    for (int n = 0; n < width; n++)
      sums[place_of(at, &to, strides) + n] += *next++;
    free(outgoing);
    free(incoming);
  }
  free(boxes);
}
