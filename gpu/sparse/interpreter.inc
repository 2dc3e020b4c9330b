// The interpreter's points on a tree, after cells.inc.

typedef struct {
  tg_report report;
  tg_tables tables;
  int blocks, steps, first, end, level, direction;
  tg_span spans[2];
  TeguJob job;
} tg_arguments;

#define tg_neighbours tg_args.tables.neighbours
#define tg_homes tg_args.tables.homes
#define tg_lists tg_args.tables.lists
#define TG_EACH_POINT                                                                              \
  TG_FIND_CELLS(tg_args.spans, tg_args.level);                                                     \
  TG_SHARE_OF(tg_n, tg_count)
#define TG_ENTER_POINT TG_CELL(TG_PLACE(tg_n))
#define TG_GUARD tg_args.tables.guards[tg_cell]
#define TG_IN_ZONES (!TG_ZONE_SHIFT || tg_args.spans[0].zones >> (TG_GUARD >> TG_ZONE_SHIFT) & 1)
#define TG_HAS_PART(part) (TG_IN_ZONES && (!(part)->guard || (TG_GUARD & (part)->guard)))

// As TG_FROM_POINT, TG_FROM_PARENT and TG_FROM_CHILD, by TeguAnchor.
TG_INLINE int tg_element(const tg_tables *tables, int anchor, int cell, int i, int j, int k) {
  const int halves = anchor == 2;
  const int start = anchor == 1 ? tables->parents[cell >> TG_DIMENSION] : cell;
  const int found = tg_moved(tables->neighbours, start, i >> halves, j >> halves, k >> halves);
  return halves ? tables->children[found] + TG_CHILD(i, j, k) : found;
}
#define TG_ELEMENT(slot, i, j, k) tg_element(&tg_args.tables, (slot)->anchor, tg_cell, i, j, k)
