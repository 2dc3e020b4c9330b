/**
# Fields and lists */

scalar * all = NULL;

#define is_constant(s) ((s).i >= TEGU_MAX_FIELDS)
#define constant(s) (is_constant (s) ? tegu_constants[(s).i - TEGU_MAX_FIELDS] : nodata)

const scalar zeroc[] = 0.;
const scalar unity[] = 1.;
const face vector zerof[] = {0., 0., 0.};
const face vector unityf[] = {1., 1., 1.};

/**
The metric: the areas of faces and the volumes of cells, relative to Cartesian ones. */

(const) face vector fm[] = {1., 1., 1.};
(const) scalar cm[] = 1.;

#if dimension == 1
# define dv() (Delta*cm[])
# define norm(v) fabs (v.x[])
#elif dimension == 2
# define dv() (Delta*Delta*cm[])
# define norm(v) sqrt (v.x[]*v.x[] + v.y[]*v.y[])
#else
# define dv() (Delta*Delta*Delta*cm[])
# define norm(v) sqrt (v.x[]*v.x[] + v.y[]*v.y[] + v.z[]*v.z[])
#endif

/**
Differences that a header for embedded boundaries replaces. */

#define SEPS 0.
#define center_gradient(s) ((s[1] - s[-1])/(2.*Delta))
#define face_value(s, at) ((s[at] + s[at - 1])/2.)
#define face_gradient_x(s, at) ((s[at] - s[at - 1])/Delta)
#define face_gradient_y(s, at) ((s[0,at] - s[0,at - 1])/Delta)
#define face_gradient_z(s, at) ((s[0,0,at] - s[0,0,at - 1])/Delta)

/**
## Making and deleting */

#define TEGU_KIND(name, type, kind)                                  \
  static inline type new_##name (const char * label) {               \
    return tegu_new_##name (label, 1);                               \
  }                                                                  \
  static inline type init_##name (type handle, const char * label) { \
    tegu_set_kind (&handle, kind, label);                            \
    return handle;                                                   \
  }
TEGU_KIND (scalar, scalar, TEGU_SCALAR)
TEGU_KIND (vertex_scalar, scalar, TEGU_VERTEX_SCALAR)
TEGU_KIND (vector, vector, TEGU_VECTOR)
TEGU_KIND (face_vector, vector, TEGU_FACE_VECTOR)
TEGU_KIND (tensor, tensor, TEGU_TENSOR)
TEGU_KIND (symmetric_tensor, tensor, TEGU_SYMMETRIC_TENSOR)

#define new_block_scalar(name, suffix, layers) tegu_new_scalar (name, layers)
#define new_block_vector(name, layers) tegu_new_vector (name, layers)
#define new_block_face_vector(name, layers) tegu_new_face_vector (name, layers)

static inline void delete (scalar * list)
{
  tegu_delete_list (list);
}

static inline void reset (void * list, double value)
{
  tegu_reset (list, value);
}

static inline void scalar_clone (scalar clone, scalar original)
{
  tegu_clone (clone, original);
}

static inline scalar * list_clone (scalar * list)
{
  return tegu_clone_list (list);
}

static inline bool is_vertex_scalar (scalar s)
{
  int staggered = 0;
  foreach_dimension()
    staggered -= s.d.x;
  return staggered == dimension;
}

/**
## Lists

Those that these functions return are on the heap, and an empty one is NULL. */

#define TEGU_LISTS(prefix, type, first)                                                   \
  static inline int prefix##_len (type * list) {                                          \
    int length = 0;                                                                       \
    while (list && list[length].first >= 0)                                               \
      length++;                                                                           \
    return length;                                                                        \
  }                                                                                       \
  static inline type * prefix##_append (type * list, type item) {                         \
    return tegu_list_append (list, &item, 1, sizeof item);                                \
  }                                                                                       \
  static inline type * prefix##_add (type * list, type item) {                            \
    return tegu_list_has (list, &item, sizeof item) ? list : prefix##_append (list, item); \
  }                                                                                       \
  static inline type * prefix##_copy (type * list) {                                      \
    return tegu_list_append (NULL, list, prefix##_len (list), sizeof (type));             \
  }
TEGU_LISTS (list, scalar, i)
TEGU_LISTS (vectors, vector, x.i)
TEGU_LISTS (tensors, tensor, x.x.i)

static inline scalar * list_prepend (scalar * list, scalar s)
{
  return tegu_list_insert (list, 0, &s, 1, sizeof s);
}

static inline scalar * list_concat (scalar * head, scalar * tail)
{
  return tegu_list_append (list_copy (head), tail, list_len (tail), sizeof (scalar));
}

static inline int list_lookup (scalar * list, scalar wanted)
{
  bool found = false;
  for (scalar s in list)
    found = found || s.i == wanted.i;
  return found;
}

static inline vector * vectors_from_scalars (scalar * list)
{
  assert (list_len (list) % dimension == 0);
  return tegu_list_append (NULL, list, list_len (list)/dimension, sizeof (vector));
}

static inline tensor * tensors_from_vectors (vector * list)
{
  assert (vectors_len (list) % dimension == 0);
  return tegu_list_append (NULL, list, vectors_len (list)/dimension, sizeof (tensor));
}

static inline void list_print (scalar * list, FILE * stream)
{
  const char * separator = "";
  fputc ('{', stream);
  for (scalar s in list)
    fprintf (stream, "%s%s", separator, s.name), separator = ",";
  fputs ("}\n", stream);
}

/**
The vector that starts at a scalar of a list. */

#define vector(first) (*((vector *) &(first)))
