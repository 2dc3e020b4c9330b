#include "grid/terrain/build.h"
#include "base/report.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

// A split prefers a gap in the data to the middle, so that boxes do not span empty land.
enum { FEWEST_BESIDE_GAP = 7, DEEPEST_GAP = 100 };
#define WIDE_GAP 0.2 // of the samples' extent

typedef struct {
  TeguKdtHeader *header; // followed by the nodes
  TeguKdtSums *sums;
  size_t node_count, room, most_in_leaf;
} Builder;

typedef struct {
  TeguSample *samples;
  size_t count;
} Span;

typedef struct {
  TeguKdtBox box;
  float coverage;
} Extent;

static int compare_along(const TeguSample *a, const TeguSample *b, int axis) {
  if (a->at[axis] == b->at[axis])
    axis = !axis;
  return (a->at[axis] > b->at[axis]) - (a->at[axis] < b->at[axis]);
}

static int compare_x(const void *a, const void *b) {
  return compare_along(a, b, 0);
}

static int compare_y(const void *a, const void *b) {
  return compare_along(a, b, 1);
}

static TeguKdtBox box_around(Span span) {
  TeguKdtBox box = {{{INFINITY, -INFINITY}, {INFINITY, -INFINITY}}};
  for (size_t n = 0; n < span.count; n++)
    for (int axis = 0; axis < 2; axis++) {
      box.along[axis].low = fminf(box.along[axis].low, (float)span.samples[n].at[axis]);
      box.along[axis].high = fmaxf(box.along[axis].high, (float)span.samples[n].at[axis]);
    }
  return box;
}

// Tegu reads only the sum of the heights. Gerris fits surfaces with the other moments, whose x and
// y count from the centre of the box, in units of its length.
static TeguKdtSums sums_over(Span span, TeguKdtBox box) {
  static const unsigned char powers[TEGU_KDT_MOMENTS][3] = {
      {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {2, 0, 0}, {2, 1, 0}, {0, 2, 0}, {1, 2, 0},
      {2, 2, 0}, {3, 0, 0}, {0, 3, 0}, {4, 0, 0}, {0, 4, 0}, {3, 1, 0}, {1, 3, 0},
      {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {0, 0, 2}, {2, 0, 1}, {0, 2, 1}};
  TeguKdtSums sums = {.lowest = INFINITY, .highest = -INFINITY, .samples = (int32_t)span.count};
  const double length = tegu_kdt_length(box) > 0 ? tegu_kdt_length(box) : 1;
  for (const TeguSample *sample = span.samples; sample < span.samples + span.count; sample++) {
    double raised[3][5] = {{1}, {1}, {1, sample->height, sample->height * sample->height}};
    for (int axis = 0; axis < 2; axis++) {
      const double centre = ((double)box.along[axis].low + box.along[axis].high) / 2;
      for (int power = 1; power < 5; power++)
        raised[axis][power] = raised[axis][power - 1] * ((sample->at[axis] - centre) / length);
    }
    for (int n = 0; n < TEGU_KDT_MOMENTS; n++)
      sums.moments[n] +=
          raised[0][powers[n][0]] * raised[1][powers[n][1]] * raised[2][powers[n][2]];
    sums.lowest = fminf(sums.lowest, (float)sample->height);
    sums.highest = fmaxf(sums.highest, (float)sample->height);
  }
  return sums;
}

// How many of the sorted samples go into the first part.
static size_t place_to_split(Span span, int axis, bool seek_gap) {
  size_t place = span.count / 2;
  double widest = WIDE_GAP * (span.samples[span.count - 1].at[axis] - span.samples[0].at[axis]);
  for (size_t n = FEWEST_BESIDE_GAP; seek_gap && n + FEWEST_BESIDE_GAP <= span.count; n++) {
    const double gap = span.samples[n].at[axis] - span.samples[n - 1].at[axis];
    if (gap > widest) {
      widest = gap;
      place = n;
    }
  }
  return place;
}

static size_t add_node(Builder *builder) {
  if (builder->node_count == builder->room) {
    builder->room = 2 * builder->room + 1;
    // One spare node is room for the header.
    builder->header = tegu_reallocate(builder->header, builder->room + 1, sizeof(TeguKdtNode));
    builder->sums = tegu_reallocate(builder->sums, builder->room, sizeof *builder->sums);
  }
  return builder->node_count++;
}

static Extent extent_of_leaf(TeguKdtBox box, size_t count) {
  const double margin = tegu_kdt_length(box) / sqrt((double)count) / 2;
  for (int axis = 0; axis < 2; axis++) {
    box.along[axis].low = (float)(box.along[axis].low - margin);
    box.along[axis].high = (float)(box.along[axis].high + margin);
  }
  return (Extent){box, 1};
}

static Extent extent_of_both(Extent first, Extent second) {
  TeguKdtBox box;
  for (int axis = 0; axis < 2; axis++) {
    box.along[axis].low = fminf(first.box.along[axis].low, second.box.along[axis].low);
    box.along[axis].high = fmaxf(first.box.along[axis].high, second.box.along[axis].high);
  }
  const float filled =
      first.coverage * tegu_kdt_area(first.box) + second.coverage * tegu_kdt_area(second.box);
  return (Extent){box, tegu_kdt_area(box) > 0 ? filled / tegu_kdt_area(box) : 1};
}

// NOLINTNEXTLINE(misc-no-recursion): below DEEPEST_GAP each split halves the samples
static Extent split(Builder *builder, Span span, int depth) {
  const TeguKdtBox box = box_around(span);
  if (span.count <= builder->most_in_leaf)
    return extent_of_leaf(box, span.count);
  const int axis = tegu_kdt_side(box, 1) > tegu_kdt_side(box, 0);
  qsort(span.samples, span.count, sizeof *span.samples, axis ? compare_y : compare_x);
  const size_t number = add_node(builder), place = place_to_split(span, axis, depth < DEEPEST_GAP);
  builder->sums[number] = sums_over(span, box);

  const Extent first = split(builder, (Span){span.samples, place}, depth + 1);
  const size_t nodes_in_first = builder->node_count - number - 1;
  const Extent second = split(builder, (Span){span.samples + place, span.count - place}, depth + 1);
  const Extent both = extent_of_both(first, second);
  TeguKdtNode *nodes = (TeguKdtNode *)(builder->header + 1);
  nodes[number] =
      (TeguKdtNode){{first.box, second.box}, (int64_t)place, (int32_t)nodes_in_first, 0};
  builder->sums[number].coverage = both.coverage;
  return both;
}

TeguKdt tegu_kdt_build(TeguSample *samples, size_t count, size_t most_in_leaf) {
  Builder builder = {.header = tegu_allocate(1, sizeof(TeguKdtHeader)),
                     .most_in_leaf = most_in_leaf};
  const TeguKdtBox box = split(&builder, (Span){samples, count}, 0).box;
  *builder.header =
      (TeguKdtHeader){box, (int64_t)count, (int64_t)most_in_leaf, TEGU_KDT_VERSION, 0};
  return (TeguKdt){{builder.header, builder.sums, samples},
                   {sizeof(TeguKdtHeader) + builder.node_count * sizeof(TeguKdtNode),
                    builder.node_count * sizeof(TeguKdtSums), count * sizeof *samples}};
}
