// What field accesses and moves of a Point become in host code, on a tree. Plain C.

#if _GPU
#define TEGU_FIND_CELL tegu_find_cell
// Loops seldom run on the host, and inlining these would make the program slow to compile.
#define TEGU_MOVE static __attribute__((noinline, unused))
#else
#define TEGU_MOVE TEGU_INLINE
#define TEGU_FIND_CELL tegu_find_cell_on_cpu
#endif

// Where a Point has just been made, the compiler sees that the test holds.
#define TEGU_CELL_OF(point)                                                                        \
  (__builtin_expect((point).tag == TEGU_TAG(point), 1)                                             \
       ? (point).cell                                                                              \
       : TEGU_FIND_CELL((point).level, (point).i, (point).j, (point).k))

// The cell at an offset of at most 2.
TEGU_INLINE int tegu_near(int cell, int i, int j, int k) {
  if (!(i | j | k))
    return cell;
  const int x = (cell >> (dimension - 1) & 1) + i + 2;
#if dimension == 1
  return tegu_cells.neighbours[3L * (cell >> 1) + (x >> 1)] + (x & 1);
#elif dimension == 2
  const int y = (cell & 1) + j + 2;
  return tegu_cells.neighbours[9L * (cell >> 2) + (x >> 1) * 3 + (y >> 1)] + (x & 1) * 2 + (y & 1);
#else
  const int y = (cell >> 1 & 1) + j + 2, z = (cell & 1) + k + 2;
  return tegu_cells.neighbours[27L * (cell >> 3) + (x >> 1) * 9 + (y >> 1) * 3 + (z >> 1)] +
         (x & 1) * 4 + (y & 1) * 2 + (z & 1);
#endif
}

#define TEGU_IS_NEAR(i, j, k) ((unsigned)(i) + 2 <= 4 && (unsigned)(j) + 2 <= 4 && (unsigned)(k) + 2 <= 4)

#define TEGU_MOVED_CELL(point, di, dj, dk)                                                         \
  (TEGU_IS_NEAR(di, dj, dk)                                                                        \
       ? tegu_near(TEGU_CELL_OF(point), di, dj, dk)                                                \
       : TEGU_FIND_CELL((point).level, (point).i + (di), (point).j + (dj), (point).k + (dk)))

// At a gathered point the tables stay on the device, so a move changes the indices alone.
#if _GPU
#define TEGU_IS_GATHERED (tegu_gathered_record != NULL)
#else
#define TEGU_IS_GATHERED false
#endif

TEGU_INLINE Point tegu_without_cell(Point point, int i, int j, int k) {
  point.i += i, point.j += j, point.k += k;
  point.tag = ~TEGU_TAG(point);
  return point;
}

TEGU_MOVE Point tegu_shifted(Point point, int i, int j, int k) {
  if (TEGU_IS_GATHERED)
    return tegu_without_cell(point, i, j, k);
  point.cell = TEGU_MOVED_CELL(point, i, j, k);
  point.i += i, point.j += j, point.k += k;
  point.tag = TEGU_TAG(point);
  return point;
}

TEGU_MOVE Point tegu_child_point(Point point, int i, int j, int k) {
  if (TEGU_IS_GATHERED)
    return tegu_without_cell(tegu_finer(point), i, j, k);
  const int parent = TEGU_MOVED_CELL(point, i >> 1, j >> 1, k >> 1);
  const int which = dimension == 1   ? i & 1
                    : dimension == 2 ? (i & 1) * 2 + (j & 1)
                                     : (i & 1) * 4 + (j & 1) * 2 + (k & 1);
  point = tegu_finer(point);
  point.i += i, point.j += j, point.k += k;
  point.cell = tegu_cells.children[parent] + which;
  point.tag = TEGU_TAG(point);
  return point;
}

TEGU_MOVE Point tegu_parent_point(Point point, int i, int j, int k) {
  if (TEGU_IS_GATHERED)
    return tegu_without_cell(tegu_coarser(point), i, j, k);
  const int cell = TEGU_CELL_OF(point);
  point = tegu_coarser(point);
  point.cell = tegu_cells.parents[cell >> dimension];
  point.tag = TEGU_TAG(point);
  return tegu_shifted(point, i, j, k);
}

// The Point of an entry in a loop's list. `root` is any Point on level 0.
TEGU_MOVE Point tegu_listed_point(Point root, int entry) {
  if (TEGU_IS_GATHERED) // the list is then this point alone
    return root;
  const int cell = root.cell = entry & TEGU_CELL_BITS;
  const int *home = &tegu_cells.homes[4L * (cell >> dimension)];
  root.level = home[3];
  root.i = 2 * home[0] + (cell >> (dimension - 1) & 1) + GHOSTS, root.n.x <<= root.level;
#if dimension > 1
  root.j = 2 * home[1] + (cell >> (dimension - 2) & 1) + GHOSTS, root.n.y <<= root.level;
#endif
#if dimension > 2
  root.k = 2 * home[2] + (cell & 1) + GHOSTS, root.n.z <<= root.level;
#endif
  root.tag = TEGU_TAG(root);
  return root;
}

#if !_GPU
TEGU_INLINE real *tegu_at(Point point, scalar s, int i, int j, int k, int layer) {
  const TeguTreeView *view = &tegu_tree_views[tegu_layer(point, s, layer).i + 1];
  return (real *)view->values + (TEGU_MOVED_CELL(point, i, j, k) & view->mask);
}
#endif

// The specialiser knows these two by name, and gives loops the words of the cells as fields.
TEGU_MOVE int tegu_word(Point point, int word) {
  if (TEGU_IS_GATHERED)
    return tegu_gathered_word(point, word);
  const int cell = TEGU_CELL_OF(point);
  int value;
  memcpy(&value, &tegu_cells.words[word][cell], sizeof value); // cell.flags is half of a word
  return value;
}

static inline void tegu_set_word(Point point, int word, int value) {
  *tegu_word_address(point, word) = value;
}
