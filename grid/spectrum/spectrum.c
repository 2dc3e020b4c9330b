// One rank transforms the whole lattice where it lives. Several ranks each transform a slab along
// all axes but x, trade it for a slab that holds whole lines along x, and transform those.
#include "grid/spectrum.h"

#include "base/text.h"
#include "gpu/fft.h"
#include "grid/ranks.h"
#include "grid/spectrum/slabs.h"
#include "grid/trees.h"
#include "grid/uniform/levels.h"

#include <math.h>
#include <stdlib.h>

#define TEGU_FUNCTION static inline
#include "grid/spectrum/waves.h"

__asm__(".pushsection .rodata\n"
        "tegu_waves_text:\n"
        ".incbin \"grid/spectrum/waves.h\"\n"
        ".byte 0\n"
        ".popsection");
extern const char tegu_waves_text[] __attribute__((visibility("hidden")));

enum { MOST_GROUPS = 256, MOST_OWN_SAMPLES = 2000000000 };

static int axis_of_x(void) {
  return 3 - tegu_program.dimensions;
}

TeguLattice tegu_lattice(int count, const char *file, int line) {
  if (!*tegu_program.grid)
    tegu_fatal_at(file, line, "a spectrum needs a grid: call init_grid() or run() first");
  const int *roots = tegu_mesh->is_tree ? tegu_cells.roots : tegu_levels[0].cells;
  const int64_t along_x = count ? count : (int64_t)roots[0] << tegu_grid.depth;
  TeguLattice lattice = {{1, 1, 1}, {{0}, {1, 1, 1}}, file, line};
  double total = 1;
  for (int axis = 0; axis < tegu_program.dimensions && axis < 3; axis++) {
    if (!tegu_program.period[axis])
      tegu_fatal_at(file, line, "a spectrum needs a periodic box, and this one has walls along %c",
                    'x' + axis);
    if (along_x < 1 || along_x * roots[axis] % roots[0] != 0)
      tegu_fatal_at(file, line, "n = %d does not divide the box into whole cells along %c", count,
                    'x' + axis);
    const int64_t size = along_x * roots[axis] / roots[0];
    if (size > MOST_OWN_SAMPLES ||
        (total *= (double)size) > (double)MOST_OWN_SAMPLES * tegu_rank_count)
      tegu_fatal_at(file, line, "a spectrum of %lld cells a side is too large: give a smaller n",
                    (long long)along_x);
    lattice.sizes[axis_of_x() + axis] = lattice.own.high[axis_of_x() + axis] = (int)size;
  }
  return lattice;
}

int tegu_shell_count(const TeguLattice *lattice) {
  return (int)(sqrt(tegu_program.dimensions) * lattice->sizes[axis_of_x()] / 2 + 0.5) + 1;
}

// ---- Work on each value -------------------------------------------------------------------------

static void run_over(TeguPass *pass, void (*native)(const TeguWaves *, int), TeguWaves waves) {
  for (int item = 0; !tegu_program.device && item < waves.count; item++)
    native(&waves, item);
  if (!tegu_program.device || waves.count == 0)
    return;
  if (!pass->text) {
    TeguText text = {0};
    tegu_text_add(&text,
                  "%stypedef TeguWaves tg_arguments;\nTG_KERNEL {\nTG_ENTER;\n"
                  "TG_EACH(item, 0, tg_args.count, tg_args.blocks) %s(&tg_args, item);\n}\n",
                  tegu_waves_text, pass->name);
    pass->text = text.chars;
  }
  waves.blocks = tegu_blocks_for(waves.count);
  tegu_enqueue_pass(pass, waves.blocks, &waves, sizeof waves);
}

static TeguArray *new_waves(int64_t count) {
  return tegu_array_new((size_t)(count + 1) * 2 * sizeof(float), "a spectrum");
}

static void transform(const TeguLattice *lattice, TeguArray *waves, int first_axis, int rank,
                      int batch) {
  const char *problem = tegu_transform(waves, rank, lattice->sizes + first_axis, batch);
  if (problem)
    tegu_fatal_at(lattice->file, lattice->line, "this spectrum cannot be taken: %s", problem);
}

// `lines` has the shape of the waves. It releases them.
static void add_sums(const TeguLattice *lattice, TeguArray *waves, TeguWaves lines,
                     double *shells) {
  static TeguPass pass = {"sum_shell", 1, NULL, NULL};
  const int shell_count = tegu_shell_count(lattice);
  const double points = (double)lattice->sizes[0] * lattice->sizes[1] * lattice->sizes[2];
  for (int axis = 0; axis < 3; axis++)
    lines.steps[axis] = (double)lattice->sizes[axis_of_x()] / lines.sizes[axis];
  lines.groups = lines.line_count < MOST_GROUPS ? lines.line_count : MOST_GROUPS;
  lines.count = shell_count * lines.groups;
  TeguArray *sums = tegu_array_new(((size_t)lines.count + 1) * sizeof(double), "a spectrum");
  lines.waves = tegu_array_device(waves, TEGU_READ);
  lines.sums = tegu_array_device(sums, TEGU_WRITE);
  run_over(&pass, sum_shell, lines);
  const double *parts = tegu_array_host(sums, TEGU_READ);
  double *totals = tegu_allocate((size_t)shell_count, sizeof *totals);
  for (int item = 0; item < lines.count; item++)
    totals[item % shell_count] += parts[item];
  tegu_ranks_all_reduce(totals, shell_count, TEGU_HOST_DOUBLE, TEGU_SUM);
  for (int shell = 0; shell < shell_count; shell++)
    shells[shell] += totals[shell] / (2 * points * points);
  free(totals);
  tegu_array_release(sums);
  tegu_array_release(waves);
}

static void add_on_one_rank(const TeguLattice *lattice, TeguItems *samples, double *shells) {
  static TeguPass pass = {"make_complex", 1, NULL, NULL};
  const int *sizes = lattice->sizes;
  TeguArray *waves = new_waves(samples->count);
  run_over(&pass, make_complex,
           (TeguWaves){.samples = tegu_array_device(samples->columns[0], TEGU_READ),
                       .waves = tegu_array_device(waves, TEGU_WRITE),
                       .real_size = (int)tegu_program.real_size,
                       .count = samples->count});
  transform(lattice, waves, axis_of_x(), tegu_program.dimensions, 1);
  add_sums(lattice, waves,
           (TeguWaves){.sizes = {sizes[0], sizes[1], sizes[2]}, .line_count = sizes[0] * sizes[1]},
           shells);
}

// ---- Several ranks ------------------------------------------------------------------------------

static int share_start(int64_t count, int rank) {
  return (int)(count * rank / tegu_rank_count);
}

static TeguArray *gather_slab(const TeguLattice *lattice, TeguItems *samples, TeguBox slab) {
  const void *reals = tegu_item_reals(samples, 0, TEGU_READ);
  float *floats = tegu_allocate((size_t)samples->count + 1, sizeof *floats);
  for (int n = 0; n < samples->count; n++)
    floats[n] = (float)tegu_load(reals, n);
  const int64_t row = slab.high[2] - slab.low[2], plane = row * (slab.high[1] - slab.low[1]);
  TeguArray *waves = new_waves(plane * (slab.high[0] - slab.low[0]));
  tegu_deal_boxes(floats, lattice->own, 1, tegu_array_host(waves, TEGU_WRITE), slab,
                  (int64_t[]){2 * plane, 2 * row, 2});
  free(floats);
  return waves;
}

// For the trade, the lattice is a table with a row for each x, and its columns are the new lines.
static void add_on_ranks(const TeguLattice *lattice, TeguItems *samples, double *shells) {
  const int x = axis_of_x(), *sizes = lattice->sizes;
  const int others[2] = {x == 0 ? sizes[1] : 1, x < 2 ? sizes[2] : 1},
            columns = others[0] * others[1];
  TeguBox slab = {.high = {sizes[0], sizes[1], sizes[2]}};
  const int first_row = slab.low[x] = share_start(sizes[x], tegu_rank);
  const int end_row = slab.high[x] = share_start(sizes[x], tegu_rank + 1);
  TeguArray *rows = gather_slab(lattice, samples, slab);
  if (x < 2)
    transform(lattice, rows, x + 1, 2 - x, end_row - first_row);
  const int first = share_start(columns, tegu_rank), end = share_start(columns, tegu_rank + 1);
  TeguArray *lines = new_waves((int64_t)(end - first) * sizes[x]);
  tegu_deal_boxes(tegu_array_host(rows, TEGU_READ),
                  (TeguBox){{0, first_row, 0}, {1, end_row, columns}}, 2,
                  tegu_array_host(lines, TEGU_WRITE), (TeguBox){{0, 0, first}, {1, sizes[x], end}},
                  (int64_t[]){0, 2, 2 * (int64_t)sizes[x]});
  tegu_array_release(rows);
  transform(lattice, lines, x, 1, end - first);
  add_sums(lattice, lines,
           (TeguWaves){.sizes = {others[0], others[1], sizes[x]},
                       .first_line = first,
                       .line_count = end - first},
           shells);
}

void tegu_add_shells(const TeguLattice *lattice, TeguItems *samples, double *shells) {
  (tegu_rank_count > 1 ? add_on_ranks : add_on_one_rank)(lattice, samples, shells);
}
