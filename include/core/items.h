// An item's values, within `tegu_foreach_item (item, list, options)`. Plain C. The specialiser
// knows these functions by name. A column's number must be the same for all items.

static inline double tegu_item_real(TeguItem item, int column) {
  return ((const real *)item.list->on_host[column])[item.index];
}

static inline void tegu_set_item_real(TeguItem item, int column, double value) {
  ((real *)item.list->on_host[column])[item.index] = (real)value;
}

static inline int tegu_item_int(TeguItem item, int column) {
  return ((const int *)item.list->on_host[item.list->real_count + column])[item.index];
}

static inline void tegu_set_item_int(TeguItem item, int column, int value) {
  ((int *)item.list->on_host[item.list->real_count + column])[item.index] = value;
}

// Whether a copy of a value has to be stored again. If the loop never assigns the copy, a kernel
// holds neither the test nor what it guards.
static inline bool tegu_item_differs(double copy, double value) {
  return copy != value;
}
