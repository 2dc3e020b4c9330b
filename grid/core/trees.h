/**
# Programs written for adaptive trees

With `qcc -uniform=LEVEL` the grid is that level everywhere, so there is never a cell to refine or
to coarsen. */

#ifdef TEGU_UNIFORM

typedef struct {
  int nc, nf; // cells coarsened and refined
} astats;

static inline astats adapt_wavelet (scalar * slist, double * max, int maxlevel, int minlevel = 1,
                                    scalar * list = all)
{
  NOT_UNUSED (slist), NOT_UNUSED (max), NOT_UNUSED (minlevel), NOT_UNUSED (list);
  if (maxlevel > TEGU_UNIFORM)
    tegu_fatal ("adapt_wavelet() asks for level %d, but the grid is uniform at level %d: "
                "compile with -uniform=%d", maxlevel, TEGU_UNIFORM, maxlevel);
  astats unchanged = {0, 0};
  return unchanged;
}

/**
The condition is still compiled, so that the variables in it count as used. */

macro refine (bool condition)
{
  if (false) {
    Point point = tegu_finest;
    NOT_UNUSED (condition);
  }
}

macro unrefine (bool condition)
{
  refine (condition);
}

/**
What programs assign to the attributes `refine` and `coarsen`, which are never called. */

#define refine_face no_restriction
#define refine_face_solenoidal no_restriction
#define fraction_refine refine_injection
#define vof_concentration_refine refine_injection
#define embed_fraction_refine refine_injection
#define refine_embed_linear refine_bilinear
#define restriction_embed_linear restriction_average

#define is_refined(cell) (point.level < depth())
#define is_prolongation(cell) (false)

#endif
