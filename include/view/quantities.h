/**
# From a string to values in each cell

A string names a field, or is an expression. One loop evaluates any expression, by walking its
steps, so a new one needs no new code unless it reads other neighbours. */

typedef struct {
  scalar field; // negative if the string was refused
  bool is_temporary;
} TeguQuantity;

#define TEGU_FUNCTION_CASE(name, count, value) case TEGU_STEP_##name: return value;
#define TEGU_OPERATOR_CASE(name, spelling, binding, value) case TEGU_STEP_##name: return value;

static inline double tegu_apply_step (int step, double a, double b, double c)
{
  switch (step) {
    TEGU_EXPRESSION_FUNCTIONS (TEGU_FUNCTION_CASE)
    TEGU_EXPRESSION_OPERATORS (TEGU_OPERATOR_CASE)
  case TEGU_STEP_NEGATE: return - a;
  case TEGU_STEP_NOT: return a == 0.;
  }
  return a != 0. ? b : c;
}

/**
Interpolation between levels dilutes `nodata`, so anything near it counts as missing. */

static inline bool tegu_is_data (double value)
{
  return fabs (value) < 1e-4*nodata;
}

static inline void tegu_evaluate (TeguExpression code, scalar result)
{
  foreach() {
    double inputs[TEGU_INPUT_FIELDS + TEGU_MOST_READS] = {x, y, z, Delta, point.level};
    for (int read = 0; read < code.read_count; read++) {
      scalar s = code.reads[read].field;
#if dimension == 3 || LAYERS
      inputs[TEGU_INPUT_FIELDS + read] = s[code.reads[read].i, code.reads[read].j, code.reads[read].k];
#else
      inputs[TEGU_INPUT_FIELDS + read] = s[code.reads[read].i, code.reads[read].j];
#endif
    }
    double stack[TEGU_MOST_PENDING + 2] = {0.};
    for (int k = 0; k < code.step_count; k++) {
      int step = code.steps[k], at = code.places[k];
      double number = code.numbers[k];
      stack[at] = step == TEGU_STEP_NUMBER ? number : step == TEGU_STEP_INPUT ? inputs[(int) number] :
        tegu_apply_step (step, stack[at], stack[at + 1], stack[at + 2]);
    }
    result[] = tegu_is_data (stack[0]) ? stack[0] : nodata;
  }
}

static inline TeguQuantity tegu_quantity (const char * text)
{
  TeguQuantity quantity = {lookup_field (text), false};
  TeguExpression code;
  if (quantity.field.i < 0 && tegu_compile_expression (text, all, &code)) {
    quantity.field = new_scalar ("tegu_expression"), quantity.is_temporary = true;
    tegu_evaluate (code, quantity.field);
  }
  return quantity;
}

static inline void tegu_drop_quantity (TeguQuantity quantity)
{
  if (quantity.is_temporary)
    delete ({quantity.field});
}

/**
## Colours

Without `min` and `max`, the colours span `spread` standard deviations on each side of the mean, or
all values if `spread` is negative. */

typedef struct {
  TeguQuantity quantity; // its field is negative if there is no paint
  bool linear;
  TeguPalette palette;
} TeguPaint;

static inline void tegu_find_range (TeguPalette * palette, scalar s, double spread)
{
  stats whole = statsf (s);
  double mean = whole.volume > 0. ? whole.sum/whole.volume : 0.;
  double reach = (spread ? spread : 5.)*whole.stddev;
  palette->low = spread < 0. ? whole.min : mean - reach;
  palette->high = spread < 0. ? whole.max : mean + reach;
}

static inline bool tegu_mix_paint (TeguPaint * paint, const char * color, double min, double max,
                                   double spread, bool linear, Colormap map)
{
  paint->quantity.field.i = -1, paint->quantity.is_temporary = false;
  paint->linear = linear, paint->palette.low = min, paint->palette.high = max;
  (map ? map : jet) (paint->palette.map);
  if (!color)
    return true;
  paint->quantity = tegu_quantity (color);
  if (paint->quantity.field.i < 0)
    return false;
  bool shows_levels = strcmp (color, "level") == 0;
  paint->linear = linear && !shows_levels;
  if (min != 0. || max != 0.)
    return true;
  if (shows_levels)
    paint->palette.high = depth();
  else
    tegu_find_range (&paint->palette, paint->quantity.field, spread);
  return true;
}
