// Fields: their attributes, their life, and lists of them.
#ifndef TEGU_GRID_FIELDS_H
#define TEGU_GRID_FIELDS_H

#include "grid/handles.h"

// ---- Attributes ---------------------------------------------------------------------------------

// `s[left] = expr;` becomes two functions of this type, with parameters named point, neighbor, _s
// and data, and `tegu_set_condition(s, left, plain, homogeneous);`. On its left side .n .t .r are
// .x .y .z. Each function starts with
//   int ig = neighbor.i - point.i; if (ig == 0) ig = tegu_fields[_s.i].d.x;   // and jg, kg
// (0 in missing directions) and then POINT_VARIABLES(); `s[ghost]` is s[ig,jg,kg]. On the normal
// component of a `face vector`, dirichlet is spelt dirichlet_face.
typedef double (*TeguCondition)(Point point, Point neighbor, scalar s, bool *data);

// `s.member` is `tegu_fields[s.i].member` for the members of this record.
typedef struct {
  char *name; // on the heap; NULL once deleted
  union {
    vector v; // the vector that this is a component of, or negative indices
    scalar tegu_v[3];
  };
  union {
    ivec d; // -1 along each direction in which values lie on the low side of the cell
    int tegu_d[3];
  };
  void (*refine)(Point, scalar), (*coarsen)(Point, scalar);
  int face;  // 1 in a face vector; 2 for a scalar written by foreach_face(x)
  int block; // the number of layers in layer 0, and minus the layer in the others
  struct {
    int bc; // TEGU_FRESH_ bits; 0 when stale
  } stencil;
  int dirty; // older headers set this to make the field stale
  bool nodump, freed;
  scalar *depends;
  double (*gradient)(double, double, double);
  void (*delete)(scalar);
  void (*prolongation)(Point, scalar);
  void (*restriction)(Point, scalar);
  TeguCondition boundary[TEGU_MAX_SIDES], boundary_homogeneous[TEGU_MAX_SIDES];
} TeguField;

enum { TEGU_FRESH_GHOSTS = 1, TEGU_FRESH_FACES = 2, TEGU_FRESH_LEVELS = 4 };

extern TeguField tegu_fields[TEGU_MAX_HANDLES];

// The Nth `attribute { members }` becomes
//   static struct { members } tegu_attributes_N[TEGU_MAX_HANDLES];
// and `s.member` becomes `tegu_attributes_N[s.i].member`. Registered tables are zeroed for a new
// field and copied for a clone.
void tegu_attributes_add(void *table, size_t record_size);

void tegu_set_condition(scalar s, int side, TeguCondition plain, TeguCondition homogeneous);
int tegu_new_side(void);

// The component along `axis` of a side's outward direction.
static inline int tegu_side_step(int side, int axis) {
  return side / 2 != axis ? 0 : side % 2 ? -1 : 1;
}

// ---- Making and deleting fields -----------------------------------------------------------------

typedef enum {
  TEGU_SCALAR,
  TEGU_VERTEX_SCALAR,
  TEGU_VECTOR,
  TEGU_FACE_VECTOR,
  TEGU_TENSOR,
  TEGU_SYMMETRIC_TENSOR
} TeguKind;

// Fills a handle of that kind. Components take the lowest free numbers, x first; those of a
// symmetric tensor go xx, yy, zz, xy, xz, yz. So the translator knows the numbers of file-scope
// fields, and writes `vector u = {{1}, {2}};`.
void tegu_new(void *handle, TeguKind kind, const char *name, int layers);

// `scalar a[];` in a block and `a = new scalar` call these with one layer, `new scalar[nl]` with
// nl.
#define TEGU_CONSTRUCTOR(function, type, kind)                                                     \
  static inline type function(const char *name, int layers) {                                      \
    type handle;                                                                                   \
    tegu_new(&handle, kind, name, layers);                                                         \
    return handle;                                                                                 \
  }
TEGU_CONSTRUCTOR(tegu_new_scalar, scalar, TEGU_SCALAR)
TEGU_CONSTRUCTOR(tegu_new_vertex_scalar, scalar, TEGU_VERTEX_SCALAR)
TEGU_CONSTRUCTOR(tegu_new_vector, vector, TEGU_VECTOR)
TEGU_CONSTRUCTOR(tegu_new_face_vector, vector, TEGU_FACE_VECTOR)
TEGU_CONSTRUCTOR(tegu_new_tensor, tensor, TEGU_TENSOR)
TEGU_CONSTRUCTOR(tegu_new_symmetric_tensor, tensor, TEGU_SYMMETRIC_TENSOR)

// The end of a local field of any kind: `tegu_delete(&u, sizeof u);`.
void tegu_delete(const void *handle, size_t size);
// Gives up the values after their last use, and keeps the field and its number. dump() sees local
// fields through `all`, so this is wrong if a later call in the block may reach that list.
void tegu_discard(const void *handle, size_t size);

// Each component of each constant declaration has its own slot, numbered by the translator. Its
// handle is {TEGU_MAX_FIELDS + slot}. `const scalar c[] = 2;` in a block is
// `scalar c = tegu_constant(7, 2);`, and `c[] = 2;` outside loops is `c = tegu_constant(8, 2);`.
scalar tegu_constant(int slot, double value);
extern double tegu_constants[TEGU_MAX_CONSTANTS];

// ---- Behind the core's own functions ------------------------------------------------------------

extern int tegu_field_count; // numbers that have ever been in use

// Gives live fields the default attributes of a kind, and the name unless it is NULL.
void tegu_set_kind(const void *handle, TeguKind kind, const char *name);
void tegu_delete_list(const scalar *list);
void tegu_clone(scalar clone, scalar original);
scalar *tegu_clone_list(const scalar *list); // on the heap
scalar tegu_lookup(const char *name, const char *suffix);
void tegu_reset(const scalar *list, double value);
void tegu_periodic(int side);

// Lists of handles of `size` bytes, on the heap and ended by a negative index. NULL is empty.
size_t tegu_list_length(const void *list, size_t size);
bool tegu_list_has(const void *list, const void *handle, size_t size);
// Both take over `list`. The first puts `count` handles at position `at`.
void *tegu_list_insert(void *list, size_t at, const void *handles, size_t count, size_t size);
void *tegu_list_append(void *list, const void *handles, size_t count, size_t size);

// The live fields, without their upper layers. The list lasts until the next call.
const scalar *tegu_first_layers(void);

static inline int tegu_layer_of(scalar s) {
  return tegu_fields[s.i].block < 0 ? -tegu_fields[s.i].block : 0;
}

static inline bool tegu_is_constant(scalar s) {
  return s.i >= TEGU_MAX_FIELDS;
}

void tegu_fields_start(void);
// Keeps numbers for fields that are always live and fresh, and in no list.
void tegu_reserve_fields(int first, int count);

static inline bool tegu_is_live(int field) {
  return field >= 0 && field < TEGU_MAX_FIELDS && tegu_fields[field].block != 0 &&
         !tegu_fields[field].freed;
}

bool tegu_is_vertex_field(const TeguField *field);
// The direction of which a field is the component, or -1.
int tegu_component_of(int field);

#endif
