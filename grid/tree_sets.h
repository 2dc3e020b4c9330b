// The sets of cells that a tree keeps, and the three words that it keeps with each cell. This text
// is also compiled into kernels, so it includes nothing.
#ifndef TEGU_GRID_TREE_SETS_H
#define TEGU_GRID_TREE_SETS_H

enum { TEGU_TREE_LEVELS = 29 };

// Each is a list of cells, sorted by level.
enum {
  TEGU_SET_LEAVES,    // masked ones aside, as in the next two
  TEGU_SET_PARENTS,   // active cells that are not leaves
  TEGU_SET_BORDERING, // leaves next to a parent, whose children are halo cells
  TEGU_SET_OUTER,     // other cells that hold a face or a vertex of a leaf
  TEGU_SET_GHOSTS,    // cells outside the box, or masked, that conditions fill
  // While the mesh changes, these three take the place of those above.
  TEGU_SET_SPLITS,
  TEGU_SET_MERGES,
  TEGU_SET_GROWING, // cells that get their first children
  TEGU_SET_CHOSEN,  // by a probe or an output
  TEGU_SET_COUNT
};

enum { TEGU_STATE, TEGU_NOTE, TEGU_MARK, TEGU_WORD_COUNT };

// The state is what programs know as cell.flags, cell.neighbors and cell.pid.
enum {
  TEGU_IS_ACTIVE = 1,
  TEGU_IS_LEAF = 2,
  TEGU_FLAGS = 0xffff,
  TEGU_RING_SHIFT = 16, // eight bits: the parents among the 3^d cells around, itself included
  TEGU_PLACE_SHIFT = 24 // seven bits: one of the values below
};
enum { TEGU_ABSENT, TEGU_INSIDE, TEGU_BEYOND_SIDE /* plus the side's number */ };

// The note is worked out from the states whenever the mesh has changed.
enum {
  TEGU_HAS_FACE = 1, // shifted by the axis: foreach_face visits the cell's low face
  TEGU_HAS_VERTEX = 8,
  // A ghost is filled from the inner cell at an offset: three bits an axis, holding it plus 2.
  TEGU_SOURCE_SHIFT = 4,
  TEGU_MEMBER_SHIFT = 16, // one bit a set
  // The rest is zero on one rank. On several, it outlasts changes of the mesh.
  TEGU_WAS_OWN = 1 << 26, // before the ranks' parts last moved
  TEGU_HAS_ZONE = 1 << 27,
  TEGU_ZONE_SHIFT = 28, // three bits: one of the values below
  TEGU_ZONE_BITS = 31 << 26
};
// A rank's own cells are in one of these. Other ranks' cells add their distance to the second.
enum { TEGU_INTERIOR, TEGU_SEAM };

// The mark says what is to become of the cell. It is zero between changes.
enum {
  TEGU_TOO_COARSE = 1,
  TEGU_TOO_FINE = 2, // it merges if its children are leaves that are too fine as well
  TEGU_UNWANTED = 4, // it merges if the cells around allow it
  TEGU_MERGEABLE = 8,
  TEGU_NEEDED = 16, // as a parent, by the rule that neighbours differ by at most one level
  TEGU_GROWS = 32,
  TEGU_UNTESTED = 64, // refine() has made it, and leaves it to its next pass
  TEGU_TESTED = 128,
  TEGU_MASK_SHIFT = 8 // 1 + the side that mask() gives it
};

#endif
