#include "grid/surface/nearest.h"

#include "base/report.h"
#include "grid/io/domain.h"
#include "grid/surface/element.h"

#include <math.h>
#include <stdlib.h>

enum { LEAF_ELEMENTS = 4 };

typedef struct {
  coord corners[3]; // a segment repeats its end
} Element;

typedef struct {
  coord low, high;
} Box;

// Node n has the children 2n + 1 and 2n + 2, which each take half of its elements.
typedef struct {
  size_t index, first, count;
} Node;

struct TeguSurface {
  Element *elements;
  Box *boxes; // of the nodes
  size_t count;
  int size;
};

static Node child(Node node, size_t second) {
  const size_t half = node.count / 2;
  return (Node){2 * node.index + 1 + second, node.first + second * half,
                second ? node.count - half : half};
}

// ---- Building -----------------------------------------------------------------------------------

static Box bounds(const Element *elements, size_t count) {
  Box box = {elements->corners[0], elements->corners[0]};
  for (size_t i = 0; i < count; i++)
    for (int k = 0; k < 3; k++) {
      const coord c = elements[i].corners[k];
      box.low = (coord){fmin(box.low.x, c.x), fmin(box.low.y, c.y), fmin(box.low.z, c.z)};
      box.high = (coord){fmax(box.high.x, c.x), fmax(box.high.y, c.y), fmax(box.high.z, c.z)};
    }
  return box;
}

static double position(const Element *element, const coord *axis) {
  const coord *corners = element->corners;
  return tegu_dot(corners[0], *axis) + tegu_dot(corners[1], *axis) + tegu_dot(corners[2], *axis);
}

static int compare_along(const void *first, const void *second, void *axis) {
  const double a = position(first, axis);
  const double b = position(second, axis);
  return (a > b) - (a < b);
}

static void build(TeguSurface *surface, Node node) {
  Element *elements = surface->elements + node.first;
  const Box box = surface->boxes[node.index] = bounds(elements, node.count);
  if (node.count <= LEAF_ELEMENTS)
    return;
  const coord extent = tegu_between(box.low, box.high);
  coord longest = {0, 0, 1};
  if (fmax(extent.x, extent.y) >= extent.z)
    longest = (coord){extent.x >= extent.y, extent.x < extent.y, 0};
  qsort_r(elements, node.count, sizeof *elements, compare_along, &longest);
  build(surface, child(node, 0));
  build(surface, child(node, 1));
}

static void add_element(TeguSurface *surface, const coord *corners) {
  Element element = {{corners[0], corners[1], corners[surface->size - 1]}};
  for (int k = 0; k < 3 && surface->size == 2; k++)
    element.corners[k].z = 0;
  const coord normal = tegu_element_normal(element.corners, surface->size);
  if (isnormal(tegu_dot(normal, normal)))
    surface->elements[surface->count++] = element;
}

TeguSurface *tegu_surface_new(const coord *corners, int size) {
  size_t total = 0;
  while (corners[total].x != TEGU_NODATA)
    total++;
  if (total == 0 || total % (size_t)size != 0)
    return NULL;
  TeguSurface *surface = tegu_allocate(1, sizeof *surface);
  surface->size = size;
  surface->elements = tegu_allocate(total / (size_t)size, sizeof(Element));
  for (size_t at = 0; at < total; at += (size_t)size)
    add_element(surface, corners + at);
  if (surface->count == 0) {
    tegu_surface_free(surface);
    return NULL;
  }
  size_t leaves = 1;
  while (leaves * LEAF_ELEMENTS < surface->count)
    leaves *= 2;
  surface->boxes = tegu_allocate(2 * leaves, sizeof(Box));
  build(surface, (Node){0, 0, surface->count});
  return surface;
}

void tegu_surface_free(TeguSurface *surface) {
  if (!surface)
    return;
  free(surface->elements);
  free(surface->boxes);
  free(surface);
}

// ---- Searching ----------------------------------------------------------------------------------

typedef struct Search {
  const TeguSurface *surface;
  coord from;
  double reach_squared;
  void (*take)(struct Search *search, TeguFoot foot); // each foot within the reach
  TeguFoot result;
} Search;

static double gap_to_box(const Search *search, Node node) {
  const Box *box = &search->surface->boxes[node.index];
  const coord from = search->from;
  return tegu_gap_squared(from, (coord){fmin(fmax(from.x, box->low.x), box->high.x),
                                        fmin(fmax(from.y, box->low.y), box->high.y),
                                        fmin(fmax(from.z, box->low.z), box->high.z)});
}

static void visit(Search *search, Node node) {
  if (gap_to_box(search, node) >= search->reach_squared)
    return;
  if (node.count > LEAF_ELEMENTS) {
    const size_t nearer = gap_to_box(search, child(node, 1)) < gap_to_box(search, child(node, 0));
    visit(search, child(node, nearer));
    visit(search, child(node, 1 - nearer));
    return;
  }
  const TeguSurface *surface = search->surface;
  for (size_t i = node.first; i < node.first + node.count; i++) {
    const TeguFoot foot =
        tegu_element_foot(surface->elements[i].corners, surface->size, search->from);
    if (tegu_gap_squared(search->from, foot.where) < search->reach_squared)
      search->take(search, foot);
  }
}

static void keep_nearest(Search *search, TeguFoot foot) {
  search->result = foot;
  search->reach_squared = tegu_gap_squared(search->from, foot.where);
}

static void add_normal(Search *search, TeguFoot foot) {
  search->result.normal = tegu_along(search->result.normal, 1, foot.normal);
  search->result.cover += foot.cover;
}

// A first search finds the nearest point, and a second from there the elements that share it.
TeguNearest tegu_surface_nearest(const TeguSurface *surface, coord from, double reach) {
  const Node root = {0, 0, surface->count};
  Search nearest = {surface, from, reach * reach, keep_nearest, {.cover = 0}};
  visit(&nearest, root);
  if (nearest.result.cover == 0)
    return (TeguNearest){.found = false};
  TeguFoot foot = nearest.result;
  if (foot.cover < 1) {
    Search around = {surface, foot.where, 0, add_normal, {.where = foot.where}};
    const Box *all = surface->boxes;
    around.reach_squared = 1e-24 * (tegu_dot(all->low, all->low) + tegu_dot(all->high, all->high));
    visit(&around, root);
    foot = around.result;
  }
  const double distance = sqrt(nearest.reach_squared);
  const bool behind = tegu_dot(tegu_between(from, foot.where), foot.normal) > 0;
  return (TeguNearest){true, foot.cover > 0.99, behind ? distance : -distance};
}
