// The work on each value of a transform. This text is compiled for the host and into kernels, with
// TEGU_FUNCTION defined, so it includes nothing.

typedef struct {
  const void *samples;
  float *waves; // complex
  double *sums;
  double steps[3]; // the wave number of the longest wave along each axis
  int sizes[3];
  int first_line, line_count; // lines run along the last axis, and `waves` holds only these
  int groups;                 // of lines, each with a sum for each shell
  int real_size, count, blocks, unused;
} TeguWaves;

// Item: a sample.
TEGU_FUNCTION void make_complex(const TeguWaves *all, int item) {
  all->waves[2LL * item] = all->real_size == 4 ? ((const float *)all->samples)[item]
                                               : (float)((const double *)all->samples)[item];
  all->waves[2LL * item + 1] = 0;
}

TEGU_FUNCTION double squared_wave_number(const TeguWaves *all, int axis, int index) {
  const int periods = 2 * index > all->sizes[axis] ? all->sizes[axis] - index : index;
  return periods * all->steps[axis] * (periods * all->steps[axis]);
}

TEGU_FUNCTION double squared_size(const float *wave) {
  return (double)wave[0] * wave[0] + (double)wave[1] * wave[1];
}

// A shell meets a line in two short pieces, which mirror each other. Neighbouring shells share the
// bound between them, so each wave counts once, however that is rounded.
TEGU_FUNCTION int first_index_in(const TeguWaves *all, int shell, double across) {
  const double along = (shell - 0.5) * (shell - 0.5) - across;
  return shell == 0 || along <= 0 ? 0 : (int)ceil(sqrt(along) / all->steps[2]);
}

// Item: a shell and a group. Its order of addition is fixed, so the result is too.
TEGU_FUNCTION void sum_shell(const TeguWaves *all, int item) {
  const int shells = all->count / all->groups, shell = item % shells, length = all->sizes[2];
  double sum = 0;
  for (int line = item / shells; line < all->line_count; line += all->groups) {
    const int number = all->first_line + line;
    const double across = squared_wave_number(all, 0, number / all->sizes[1]) +
                          squared_wave_number(all, 1, number % all->sizes[1]);
    const float *waves = all->waves + 2LL * line * length;
    const int end = first_index_in(all, shell + 1, across);
    for (int index = first_index_in(all, shell, across); index < end && 2 * index <= length;
         index++)
      sum += squared_size(waves + 2LL * index) +
             (index > 0 && 2 * index < length ? squared_size(waves + 2LL * (length - index)) : 0);
  }
  all->sums[item] = sum;
}
