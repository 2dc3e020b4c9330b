/**
# Particles

A particle at $x$, with the velocity $v$ and the response time $\tau$, is dragged by a flow $u$ and
pulled by gravity:
$$ \dot x = v, \qquad \dot v = \frac{u(x, t) - v}{\tau} + g. $$
With $\tau = 0$ it is a tracer, and $v = u$. Particles do not act on the flow or on each other.

A step of length $h$ takes the fluid's velocity along the path as linear in time, from $u_0$ to
$u_1$, and solves these equations exactly. With $a = h/\tau$, $\phi_1 = (1 - e^{-a})/a$ and
$\phi_2 = (1 - \phi_1)/a$, it first predicts
$$ x^* = x + h\,[u_0 + \phi_1 (v - u_0) + h \phi_2\, g], \qquad
   v^* = u_0 + e^{-a} (v - u_0) + h \phi_1\, g, $$
then interpolates $u_1$ at $x^*$, and corrects:
$$ x' = x^* + h\,(\tfrac12 - \phi_2)(u_1 - u_0), \qquad v' = v^* + (1 - \phi_1)(u_1 - u_0). $$
This is the exponential Runge-Kutta scheme of second order, and it is stable for any $\tau$. For
tracers it is Heun's method. `docs/analysis.md` describes the calls. */

#include "run.h"
#include "grid/particles.h"

#define TEGU_PARTICLES 1

#ifndef PARTICLE_VALUES
# define PARTICLE_VALUES 0
#endif

typedef TeguParticles Particles;

typedef struct {
  coord position, velocity;
  double tau;
#if PARTICLE_VALUES
  double value[PARTICLE_VALUES];
#endif
  int id;
  bool removed;
} Particle;

static inline Particles * new_particles (const char * name, vector flow)
{
  Particles * set = tegu_particles_named (name, PARTICLE_VALUES);
  set->flow = flow, set->is_named = true;
  return set;
}

/**
A number from 0 up to 1 that looks random, and depends on nothing but the arguments. */

static inline unsigned tegu_scramble (unsigned bits)
{
  bits = (bits ^ bits >> 16)*0x7feb352dU;
  bits = (bits ^ bits >> 15)*0x846ca68bU;
  return bits ^ bits >> 16;
}

static inline double particle_random (int id, int draw)
{
  unsigned bits = tegu_scramble (tegu_scramble ((unsigned) id + 0x9e3779b9U) + (unsigned) draw);
  return (int) (bits >> 8)/16777216.;
}

/**
## Storage

A particle whose position the program has set has `nodata` as its fluid velocity, until that is
next interpolated. One that is to go has `nodata` as its position. */

enum { TEGU_TAU = TEGU_PARTICLE_VECTORS*dimension };

static inline coord tegu_item_vector (TeguItem item, int which)
{
  coord v = {0., 0., 0.};
  int column = which*dimension;
  foreach_dimension()
    v.x = tegu_item_real (item, column++);
  return v;
}

static inline void tegu_set_item_vector (TeguItem item, int which, coord v)
{
  int column = which*dimension;
  foreach_dimension()
    tegu_set_item_real (item, column++, v.x);
}

static inline Particle tegu_load_particle (TeguItem item)
{
  Particle q = {.position = tegu_item_vector (item, TEGU_POSITION),
                .velocity = tegu_item_vector (item, TEGU_VELOCITY),
                .tau = tegu_item_real (item, TEGU_TAU), .id = tegu_item_int (item, TEGU_PARTICLE_ID)};
#if PARTICLE_VALUES
  for (int k = 0; k < PARTICLE_VALUES; k++)
    q.value[k] = tegu_item_real (item, TEGU_TAU + 1 + k);
#endif
  return q;
}

static inline bool tegu_vector_differs (coord a, coord b)
{
  bool differs = false;
  foreach_dimension()
    differs |= tegu_item_differs (a.x, b.x);
  return differs;
}

static inline void tegu_store_particle (TeguItem item, Particle q, Particle old)
{
  if (q.removed)
    q.position.x = nodata;
  if (tegu_vector_differs (q.position, old.position)) {
    tegu_set_item_vector (item, TEGU_POSITION, q.position);
    tegu_set_item_real (item, TEGU_FLUID_VELOCITY*dimension, nodata);
  }
  if (tegu_vector_differs (q.velocity, old.velocity))
    tegu_set_item_vector (item, TEGU_VELOCITY, q.velocity);
  if (tegu_item_differs (q.tau, old.tau)) {
    assert (q.tau >= 0.);
    tegu_set_item_real (item, TEGU_TAU, q.tau);
  }
#if PARTICLE_VALUES
  for (int k = 0; k < PARTICLE_VALUES; k++)
    if (tegu_item_differs (q.value[k], old.value[k]))
      tegu_set_item_real (item, TEGU_TAU + 1 + k, q.value[k]);
#endif
}

/**
## The sides of the box */

typedef struct {
  double low, length, restitution;
  bool periodic, reflects_low, reflects_high;
} TeguParticleAxis;

static inline TeguParticleAxis tegu_particle_axis (const Particles * set, int axis, bool reflects)
{
#if TEGU_TREE
  const int * cells = tegu_cells.roots;
#else
  const int * cells = tegu_levels[0].cells;
#endif
  TeguParticleAxis along = {*tegu_program.origin[axis], L0*cells[axis]/cells[0], set->restitution,
                            tegu_program.period[axis], reflects && !set->open[2*axis + 1],
                            reflects && !set->open[2*axis]};
  return along;
}

/**
Returns whether the particle is still in the box. It is kept a few last bits away from the high
side, where `locate()` could round it out. */

static inline bool tegu_confine (TeguParticleAxis along, double * place, double * speed)
{
  double low = along.low, high = low + along.length;
  double margin = 4.*(sizeof (real) == sizeof (float) ? 0x1p-23 : 0x1p-52)*(fabs (low) + along.length);
  if (!(fabs (*place) < nodata/2.))
    return false;
  if (*place < low || *place > high) {
    double wall = *place < low ? low : high;
    if (along.periodic)
      *place -= along.length*floor ((*place - low)/along.length);
    else if (*place < low ? along.reflects_low : along.reflects_high) {
      *speed = along.restitution*(*place < low ? fabs (*speed) : - fabs (*speed));
      *place = wall + along.restitution*(wall - *place);
    }
    else
      return false;
  }
  *place = clamp (*place, low, high - margin);
  return true;
}

/**
Brings particles back into the box, and counts those on all ranks that lie in none of their own
rank's cells. */

static long tegu_mark_strays (Particles * set, bool reflects)
{
  TeguParticleAxis axes[dimension];
  for (int axis = 0; axis < dimension; axis++)
    axes[axis] = tegu_particle_axis (set, axis, reflects);
  long strays = 0;
  tegu_foreach_item (item, set->items, reduction(+:strays)) {
    coord at = tegu_item_vector (item, TEGU_POSITION), v = tegu_item_vector (item, TEGU_VELOCITY);
    bool stays = true;
    int axis = 0;
    foreach_dimension()
      stays &= tegu_confine (axes[axis++], &at.x, &v.x);
    at.x = stays ? at.x : nodata;
    tegu_set_item_vector (item, TEGU_POSITION, at);
    tegu_set_item_vector (item, TEGU_VELOCITY, v);
    bool is_stray = !stays || locate (at.x, at.y, at.z).level < 0;
    tegu_set_item_int (item, TEGU_IS_STRAY, is_stray);
    strays += is_stray;
  }
  return strays;
}

static inline void tegu_settle_particles (Particles * set, bool reflects)
{
  if (tegu_mark_strays (set, reflects) > 0)
    tegu_rehome_strays (set, tegu_mark_strays);
  set->unchecked = false;
}

/**
## A step

These are $e^{-a}$, $\phi_1$ and $\phi_2$. For a small $a$, a series keeps their digits. */

typedef struct {
  double decay, first, second;
} TeguDragWeights;

static inline TeguDragWeights tegu_drag_weights (double h, double tau)
{
  TeguDragWeights w = {0., 0., 0.};
  if (h < tau/4.) {
    double a = h/tau, sum = 1.;
    for (int k = 12; k > 2; k--)
      sum = 1. - a*sum*(1./k);
    w.second = sum/2., w.first = 1. - a*w.second, w.decay = 1. - a*w.first;
    return w;
  }
  if (tau > 1e-20*h) {
    double a = h/tau;
    w.decay = a < 80. ? exp (- a) : 0., w.first = (1. - w.decay)/a, w.second = (1. - w.first)/a;
  }
  return w;
}

static inline coord tegu_flow_at (vector flow, coord at)
{
  double xp = at.x, yp = at.y, zp = at.z;
  Point point = locate (xp, yp, zp);
  coord v = {0., 0., 0.};
  if (point.level >= 0)
    foreach_dimension()
      v.x = interpolate_linear (point, flow.x, xp, yp, zp);
  return v;
}

static inline void tegu_sample_flow (Particles * set, bool everywhere)
{
  vector flow = set->flow;
  double least = everywhere ? - HUGE : nodata/2.;
  tegu_foreach_item (item, set->items)
    if (!(tegu_item_real (item, TEGU_FLUID_VELOCITY*dimension) < least)) {
      coord fluid = tegu_flow_at (flow, tegu_item_vector (item, TEGU_POSITION));
      tegu_set_item_vector (item, TEGU_FLUID_VELOCITY, fluid);
      if (tegu_item_real (item, TEGU_TAU) == 0.)
        tegu_set_item_vector (item, TEGU_VELOCITY, fluid);
    }
  set->unsampled = false;
}

static inline void tegu_predict_particles (Particles * set, double h)
{
  coord gravity = set->gravity;
  tegu_foreach_item (item, set->items) {
    TeguDragWeights w = tegu_drag_weights (h, tegu_item_real (item, TEGU_TAU));
    coord at = tegu_item_vector (item, TEGU_POSITION), v = tegu_item_vector (item, TEGU_VELOCITY);
    coord fluid = tegu_item_vector (item, TEGU_FLUID_VELOCITY);
    foreach_dimension() {
      double slip = v.x - fluid.x;
      at.x += h*(fluid.x + w.first*slip + h*w.second*gravity.x);
      v.x = fluid.x + w.decay*slip + h*w.first*gravity.x;
    }
    tegu_set_item_vector (item, TEGU_POSITION, at);
    tegu_set_item_vector (item, TEGU_VELOCITY, v);
  }
}

static inline void tegu_correct_particles (Particles * set, double h)
{
  vector flow = set->flow;
  tegu_foreach_item (item, set->items) {
    TeguDragWeights w = tegu_drag_weights (h, tegu_item_real (item, TEGU_TAU));
    coord at = tegu_item_vector (item, TEGU_POSITION), v = tegu_item_vector (item, TEGU_VELOCITY);
    coord before = tegu_item_vector (item, TEGU_FLUID_VELOCITY), after = tegu_flow_at (flow, at);
    foreach_dimension() {
      at.x += h*(0.5 - w.second)*(after.x - before.x);
      v.x += (1. - w.first)*(after.x - before.x);
    }
    tegu_set_item_vector (item, TEGU_POSITION, at);
    tegu_set_item_vector (item, TEGU_VELOCITY, v);
  }
}

/**
Brings a set up to the present time. Between two calls, cells may have gone to other ranks, or been
masked. A particle that was placed after the last call starts with the present flow, which
costs an error of order $h^2$ once. */

static void tegu_update_particles (Particles * set)
{
  double h = t - set->time;
  set->time = t;
  if (set->count == 0)
    return;
  if (tegu_rank_count > 1 || tegu_mask_sides || set->unchecked)
    tegu_settle_particles (set, false);
  if (h <= 0.)
    return;
  if (set->unsampled)
    tegu_sample_flow (set, false);
  tegu_predict_particles (set, h);
  tegu_settle_particles (set, true);
  tegu_correct_particles (set, h);
  tegu_settle_particles (set, true);
  tegu_sample_flow (set, true);
}

event move_particles (i++)
{
  for (Particles * set = tegu_particle_sets; set; set = set->next)
    if (set->is_named) {
      tegu_update_particles (set);
      if (set->unsampled)
        tegu_sample_flow (set, false);
    }
}

event cleanup (t = end)
{
  for (Particles * set = tegu_particle_sets; set; set = set->next)
    tegu_empty_particles (set);
}

/**
## Loops */

static inline Particles * tegu_ready_particles (Particles * set, const char * file = __builtin_FILE(),
                                                int line = __builtin_LINE())
{
  if (!set)
    tegu_fatal_at (file, line, "these particles do not exist yet: call new_particles() first");
  tegu_update_particles (set);
  set->items->written[TEGU_POSITION*dimension] = false;
  return set;
}

static inline void tegu_after_particle_loop (Particles * set, bool reflects)
{
  bool moved = set->items->written[TEGU_POSITION*dimension];
  tegu_ranks_all_reduce (&moved, 1, TEGU_HOST_BOOL, TEGU_OR);
  if (moved) {
    set->unsampled = true;
    tegu_settle_particles (set, reflects);
  }
}

macro foreach_particle (Particles * set, char flags = 0, Reduce reductions = None)
{
  {
    Particles * tegu_set = tegu_ready_particles (set);
    tegu_foreach_item (tegu_item, tegu_set->items, flags, reductions) {
      Particle tegu_old = tegu_load_particle (tegu_item), particle = tegu_old;
      Point point = locate (particle.position.x, particle.position.y, particle.position.z);
      NOT_UNUSED (point);
      do {...} while (0);
      tegu_store_particle (tegu_item, particle, tegu_old);
    }
    tegu_after_particle_loop (tegu_set, true);
  }
}

static inline coord tegu_box_size (const Particles * set)
{
  coord lengths = {0., 0., 0.};
  int axis = 0;
  foreach_dimension()
    lengths.x = tegu_particle_axis (set, axis++, false).length;
  return lengths;
}

// The program's own draws count from 0.
static inline Particle tegu_new_particle (int id, coord lengths)
{
  Particle q = {.id = id};
  coord corner = {X0, Y0, Z0};
  int draw = 0;
  foreach_dimension()
    q.position.x = corner.x + lengths.x*particle_random (id, --draw);
  return q;
}

macro foreach_new_particle (Particles * set, long count, char flags = 0, Reduce reductions = None)
{
  {
    Particles * tegu_set = tegu_ready_particles (set);
    int tegu_first = tegu_set->items->count;
    int tegu_shift = tegu_add_particles (tegu_set, count, __builtin_FILE(), __builtin_LINE());
    coord tegu_lengths = tegu_box_size (tegu_set);
    tegu_foreach_item (tegu_item, tegu_set->items, flags, reductions)
      if (tegu_item.index >= tegu_first) {
        Particle particle = tegu_new_particle (tegu_item.index + tegu_shift, tegu_lengths);
        do {...} while (0);
        tegu_set_item_int (tegu_item, TEGU_PARTICLE_ID, tegu_item.index + tegu_shift);
        Particle tegu_blank = {.position = {2.*nodata}};
        tegu_store_particle (tegu_item, particle, tegu_blank);
      }
    tegu_after_particle_loop (tegu_set, false);
  }
}

/**
## Output */

static inline void output_particles (Particles * set, const char * file = NULL,
                                     const char * tegu_file = __builtin_FILE(),
                                     int tegu_line = __builtin_LINE())
{
  tegu_ready_particles (set, tegu_file, tegu_line);
  tegu_output_particles (set, file ? file : set->name);
}

#ifdef TEGU_CALLER
# include "include/view/particles.h"
#endif
