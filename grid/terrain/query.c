#include "grid/terrain/query.h"

#include <math.h>
#include <stdbool.h>

enum { DEEPEST = 2000 };

static const TeguKdtFault no_fault = {0};

static size_t node_count(const TeguKdt *kdt) {
  return (kdt->sizes[TEGU_KDT_NODES] - sizeof(TeguKdtHeader)) / sizeof(TeguKdtNode);
}

static bool is_sound(TeguKdtBox box) {
  return tegu_kdt_side(box, 0) >= 0 && tegu_kdt_side(box, 1) >= 0 && isfinite(tegu_kdt_area(box));
}

static TeguKdtFault check_size(const TeguKdt *kdt, int file, uint64_t records, size_t each) {
  const size_t size = kdt->sizes[file];
  if (size / each < records)
    return (TeguKdtFault){"the file ends too soon", file, size};
  if (size != records * each)
    return (TeguKdtFault){"the file is longer than the .kdt file says", file, records * each};
  return no_fault;
}

TeguKdtFault tegu_kdt_check(const TeguKdt *kdt) {
  const TeguKdtHeader *header = kdt->bytes[TEGU_KDT_NODES];
  const size_t size = kdt->sizes[TEGU_KDT_NODES];
  if (size >= sizeof *header && header->version != TEGU_KDT_VERSION)
    return (TeguKdtFault){"it is not a terrain database of version 20120405, in this machine's "
                          "byte order",
                          TEGU_KDT_NODES, offsetof(TeguKdtHeader, version)};
  if (size < sizeof *header || (size - sizeof *header) % sizeof(TeguKdtNode) != 0)
    return (TeguKdtFault){"the file ends too soon", TEGU_KDT_NODES, size};
  if (header->samples < 1 || header->most_in_leaf < 1 || !is_sound(header->box))
    return (TeguKdtFault){"the header is damaged", TEGU_KDT_NODES, 0};
  const TeguKdtFault fault = check_size(kdt, TEGU_KDT_SUMS, node_count(kdt), sizeof(TeguKdtSums));
  return fault.what
             ? fault
             : check_size(kdt, TEGU_KDT_SAMPLES, (uint64_t)header->samples, sizeof(TeguSample));
}

// Areas are in single precision, like the boxes, which gives the weights that Basilisk gets.
typedef struct {
  const TeguKdt *kdt;
  int64_t most_in_leaf;
  TeguRectangle exact;
  TeguKdtBox rounded;
  TeguRelief *relief;
} Query;

// A leaf, or a node with all below it.
typedef struct {
  TeguKdtBox box;
  size_t node;
  int64_t first_sample, samples;
  int depth;
} Part;

static bool touches(const Query *query, TeguKdtBox box) {
  for (int axis = 0; axis < 2; axis++)
    if (box.along[axis].low > query->exact.high[axis] ||
        box.along[axis].high < query->exact.low[axis])
      return false;
  return true;
}

static bool holds(const Query *query, TeguKdtBox box) {
  for (int axis = 0; axis < 2; axis++)
    if (box.along[axis].low < query->exact.low[axis] ||
        box.along[axis].high > query->exact.high[axis])
      return false;
  return true;
}

static float overlap(const Query *query, TeguKdtBox box) {
  for (int axis = 0; axis < 2; axis++) {
    box.along[axis].low = fmaxf(box.along[axis].low, query->rounded.along[axis].low);
    box.along[axis].high = fminf(box.along[axis].high, query->rounded.along[axis].high);
  }
  return tegu_kdt_area(box);
}

static void widen_range(TeguRelief *relief, float lowest, float highest) {
  const bool first = relief->samples == 0 && relief->weight == 0;
  relief->lowest = first ? lowest : fmin(relief->lowest, lowest);
  relief->highest = first ? highest : fmax(relief->highest, highest);
}

// Samples that lie further apart than the rectangle is long say nothing about it.
static TeguKdtFault add_leaf(const Query *query, const Part *leaf) {
  const float spacing = (float)(tegu_kdt_length(leaf->box) / sqrt((double)leaf->samples));
  if (spacing > tegu_kdt_length(query->rounded))
    return no_fault;
  const TeguSample *samples = query->kdt->bytes[TEGU_KDT_SAMPLES];
  for (int64_t n = leaf->first_sample; n < leaf->first_sample + leaf->samples; n++) {
    const TeguSample sample = samples[n];
    if (!isfinite(sample.at[0] + sample.at[1] + sample.height))
      return (TeguKdtFault){"a sample is not finite", TEGU_KDT_SAMPLES, (size_t)n * sizeof sample};
    TeguKdtBox square;
    for (int axis = 0; axis < 2; axis++) {
      square.along[axis].low = (float)(sample.at[axis] - spacing / 2.);
      square.along[axis].high = (float)(sample.at[axis] + spacing / 2.);
    }
    if (!touches(query, square))
      continue;
    const double weight = overlap(query, square);
    widen_range(query->relief, (float)sample.height, (float)sample.height);
    query->relief->weight += weight;
    query->relief->weighted_height += weight * sample.height;
    query->relief->samples++;
  }
  return no_fault;
}

// The samples of a node count as spread evenly over its box.
static TeguKdtFault add_whole_node(const Query *query, const Part *part) {
  const TeguKdtSums *sums = (const TeguKdtSums *)query->kdt->bytes[TEGU_KDT_SUMS] + part->node;
  const double heights = sums->moments[TEGU_KDT_HEIGHTS], count = (double)part->samples;
  if (!isfinite(heights + sums->coverage + sums->lowest + sums->highest) || sums->coverage < 0)
    return (TeguKdtFault){"the sums of a node are damaged", TEGU_KDT_SUMS,
                          part->node * sizeof *sums};
  const double each = overlap(query, part->box) * sums->coverage / (float)count;
  if (each > 0) {
    TeguRelief *relief = query->relief;
    widen_range(relief, sums->lowest, sums->highest);
    relief->weight += each * count;
    relief->weighted_height += each * heights;
    relief->samples = floor(relief->samples + each * count * count / tegu_kdt_area(part->box));
  }
  return no_fault;
}

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it
static TeguKdtFault add_part(const Query *query, const Part *part) {
  if (!touches(query, part->box))
    return no_fault;
  if (part->samples <= query->most_in_leaf)
    return add_leaf(query, part);
  if (part->node >= node_count(query->kdt))
    return (TeguKdtFault){"a node is missing", TEGU_KDT_NODES, query->kdt->sizes[TEGU_KDT_NODES]};
  if (tegu_kdt_length(part->box) <= tegu_kdt_length(query->rounded) || holds(query, part->box))
    return add_whole_node(query, part);

  const TeguKdtHeader *header = query->kdt->bytes[TEGU_KDT_NODES];
  const TeguKdtNode *node = (const TeguKdtNode *)(header + 1) + part->node;
  if (node->samples_in_first < 1 || node->samples_in_first >= part->samples ||
      node->nodes_in_first < 0 || !is_sound(node->boxes[0]) || !is_sound(node->boxes[1]) ||
      part->depth >= DEEPEST)
    return (TeguKdtFault){"a node is damaged", TEGU_KDT_NODES,
                          sizeof *header + part->node * sizeof *node};
  const Part first = {node->boxes[0], part->node + 1, part->first_sample, node->samples_in_first,
                      part->depth + 1};
  const Part second = {node->boxes[1], first.node + (size_t)node->nodes_in_first,
                       first.first_sample + first.samples, part->samples - first.samples,
                       first.depth};
  const TeguKdtFault fault = add_part(query, &first);
  return fault.what ? fault : add_part(query, &second);
}

TeguKdtFault tegu_kdt_query(const TeguKdt *kdt, TeguRectangle rectangle, TeguRelief *relief) {
  const TeguKdtHeader *header = kdt->bytes[TEGU_KDT_NODES];
  Query query = {
      .kdt = kdt, .most_in_leaf = header->most_in_leaf, .exact = rectangle, .relief = relief};
  for (int axis = 0; axis < 2; axis++) {
    query.rounded.along[axis].low = (float)rectangle.low[axis];
    query.rounded.along[axis].high = (float)rectangle.high[axis];
  }
  return add_part(&query, &(Part){.box = header->box, .samples = header->samples});
}
