// The kernel that runs any body, from its instructions. Before this text, a kind of grid defines:
//
//   tg_arguments               with the members `report` and `job`
//   TG_EACH_POINT              a loop over a thread's points, in the order of the grid's plain kernels
//   TG_ENTER_POINT             declares point_i, point_j, point_k and point_level
//   TG_HAS_PART(part)          whether the part runs at the point
//   TG_ELEMENT(slot, i, j, k)  the index of a value in layer 0
//
// TG_DIVIDE, TG_FUSED, TG_QUOTIENT and tg_maths() are the operations of the program's precision.

typedef union { long long integer; real number; } tg_register;

#define TG_IS_UNSIGNED(type) ((type) >> 6)
TG_INLINE long long tg_wrapped(unsigned long long value, int type) {
  const int spare = type & 63;
  return TG_IS_UNSIGNED(type) ? (long long)(value << spare >> spare) : (long long)(value << spare) >> spare;
}

TG_INLINE long long tg_truncated(real value, int type) {
  if (type == TEGU_INTEGER_TYPE(64, 1))
    return (long long)(unsigned long long)value;
  if (type == TEGU_INTEGER_TYPE(32, 1))
    return (unsigned)value;
  return type ? tg_wrapped((int)value, type) : (long long)value;
}

// One division serves all types and both results, since it takes much code.
TG_INLINE unsigned long long tg_divided(long long a, long long b, int type, bool gives_rest) {
  const bool a_is_negative = a < 0 && !TG_IS_UNSIGNED(type), b_is_negative = b < 0 && !TG_IS_UNSIGNED(type);
  const unsigned long long size = b ? (a_is_negative ? -(unsigned long long)a : a) / (b_is_negative ? -(unsigned long long)b : b) : 0;
  const unsigned long long quotient = a_is_negative != b_is_negative ? -size : size;
  return gives_rest ? a - quotient * b : quotient;
}

#define TG_TO tg_file[tg_it.to]
#define TG_A tg_file[tg_it.a]
#define TG_B tg_file[tg_it.b]
#define TG_C tg_file[tg_it.c]
#define TG_ON_REALS(name, member, result)                                                          \
  case TEGU_DO_##name: {                                                                           \
    const real a = TG_A.number, b = TG_B.number;                                                   \
    TG_TO.member = (result);                                                                       \
  } continue

TG_INLINE unsigned long long tg_on_integers(int op, long long a, long long b, int type) {
  const bool less = TG_IS_UNSIGNED(type) ? (unsigned long long)a < (unsigned long long)b : a < b;
  switch (op) {
  case TEGU_DO_INTEGER_ADD: return (unsigned long long)a + b;
  case TEGU_DO_INTEGER_SUBTRACT: return (unsigned long long)a - b;
  case TEGU_DO_INTEGER_MULTIPLY: return (unsigned long long)a * b;
  case TEGU_DO_SHIFT_LEFT: return (unsigned long long)a << (b & 63);
  case TEGU_DO_SHIFT_RIGHT: return TG_IS_UNSIGNED(type) ? (unsigned long long)a >> (b & 63) : a >> (b & 63);
  case TEGU_DO_AND: return a & b;
  case TEGU_DO_OR: return a | b;
  case TEGU_DO_XOR: return a ^ b;
  case TEGU_DO_INTEGER_LESS: return less;
  case TEGU_DO_INTEGER_LESS_EQUAL: return less || a == b;
  case TEGU_DO_INTEGER_EQUAL: return a == b;
  case TEGU_DO_INTEGER_NOT_EQUAL: return a != b;
  default: return tg_divided(a, b, type, op == TEGU_DO_REMAINDER);
  }
}

TG_INLINE void tg_read(tg_register *to, const void *values, long long at, bool holds_ints, bool as_int) {
  if (holds_ints && as_int)
    to->integer = ((const int *)values)[at];
  else if (as_int)
    to->integer = (int)((const real *)values)[at];
  else
    to->number = holds_ints ? (real)((const int *)values)[at] : ((const real *)values)[at];
}

TG_INLINE void tg_write(const tg_register *from, void *values, long long at, bool holds_ints, bool as_int) {
  if (holds_ints)
    ((int *)values)[at] = as_int ? (int)from->integer : (int)from->number;
  else
    ((real *)values)[at] = as_int ? (real)(int)from->integer : from->number;
}

// The totals of a point are the registers from 1 on.
TG_INLINE void tg_open_totals(const TeguJob *job, const tg_partial *totals, tg_register *file) {
  TG_ROLLED for (int n = 0; n < job->total_count; n++)
    if (job->totals[n].adds_up)
      continue;
    else if (job->totals[n].kind & TG_INTEGER)
      file[1 + n].integer = totals[n].value.integer;
    else
      file[1 + n].number = (real)totals[n].value.number;
}

TG_INLINE void tg_close_totals(const TeguJob *job, tg_partial *totals, const tg_register *file) {
  TG_ROLLED for (int n = 0; n < job->total_count; n++)
    if (job->totals[n].kind == TG_PAIRED)
      tg_add_up(&totals[n].value.number, &totals[n].rest, file[1 + n].number);
    else if (job->totals[n].kind & TG_INTEGER)
      totals[n].value.integer = file[1 + n].integer + (job->totals[n].adds_up ? totals[n].value.integer : 0);
    else
      totals[n].value.number = file[1 + n].number;
}

// In the order of TG_RESULT.
TG_INLINE tg_partial tg_of_block(int kind, tg_partial total, tg_partial *shared) {
#ifndef TEGU_HOST
  TG_ROLLED for (int distance = 16; distance; distance /= 2) {
    tg_partial other;
    other.value.integer = TG_SHUFFLE(total.value.integer, distance);
    other.rest = TG_SHUFFLE(total.rest, distance);
    total = tg_combine(kind, total, other);
  }
  TG_BARRIER;
  if (threadIdx.x % 32 == 0)
    shared[threadIdx.x / 32] = total;
  TG_BARRIER;
  TG_ROLLED for (int warp = 1; warp < TG_THREADS / 32; warp++)
    total = tg_combine(kind, total, shared[warp]);
#endif
  return total;
}

#define TG_RESULTS tg_job->total_count
#define TG_HAS_RESTS tg_job->has_rests
#ifdef TEGU_HOST
#define TG_IS_FIRST_THREAD 1
#else
#define TG_IS_FIRST_THREAD (threadIdx.x == 0)
#endif

TG_KERNEL {
  TG_ENTER;
  const TeguJob *const tg_job = &tg_args.job;
  const TeguInstruction *const tg_code = (const TeguInstruction *)tg_job->instructions;
  const char *const tg_uniforms = tg_job->inputs.bytes + tg_job->uniforms;
  const long long tg_block_number = TG_BLOCK(0);
  tg_register tg_file[TEGU_REGISTER_COUNT];
  tg_partial tg_totals[TEGU_MOST_TOTALS];
  tg_file[0].integer = 0;
  TG_ROLLED for (int n = 0; n < tg_job->total_count; n++)
    tg_totals[n].value.integer = tg_job->totals[n].start, tg_totals[n].rest = 0;
  TG_EACH_POINT {
    TG_ENTER_POINT;
    TG_ROLLED for (const TeguJobPart *tg_part = tg_job->parts; tg_part < tg_job->parts + tg_job->part_count; tg_part++) {
      if (!TG_HAS_PART(tg_part))
        continue;
      TG_ROLLED for (int n = 1; n < tg_part->cleared; n++)
        tg_file[n].integer = 0;
      tg_open_totals(tg_job, tg_totals, tg_file);
      int failed = 0;
      for (int tg_next = tg_part->start; tg_next >= 0;) {
        const TeguInstruction tg_it = tg_code[tg_next++];
        const int number = tg_it.number;
        switch (tg_it.op) {
        case TEGU_DO_END: tg_next = -1; continue;
        case TEGU_DO_JUMP: tg_next = number; continue;
        case TEGU_DO_JUMP_UNLESS: tg_next = TG_A.integer ? tg_next : number; continue;
        case TEGU_DO_ASSERT: failed = TG_A.integer ? failed : 1 + number; continue;
        case TEGU_DO_IMMEDIATE: TG_TO.integer = number; continue;
        case TEGU_DO_CONSTANT: TG_TO.integer = tg_job->constants[number + (int)TG_A.integer]; continue;
        case TEGU_DO_UNIFORM_32: TG_TO.integer = ((const int *)(tg_uniforms + number))[(int)TG_A.integer]; continue;
        case TEGU_DO_UNIFORM_64: TG_TO.integer = ((const long long *)(tg_uniforms + number))[(int)TG_A.integer]; continue;
        case TEGU_DO_COORDINATE:
          TG_TO.integer = number == 0 ? point_i : number == 1 ? point_j : number == 2 ? point_k : point_level;
          continue;
        case TEGU_DO_MOVE: TG_TO = TG_A; continue;
        case TEGU_DO_SELECT: TG_TO = tg_file[TG_A.integer ? tg_it.b : tg_it.c]; continue;
        case TEGU_DO_DECLARE: case TEGU_DO_TOTAL: continue;
        case TEGU_DO_FETCH: TG_TO = tg_file[tg_it.b + (int)TG_A.integer]; continue;
        case TEGU_DO_PUT: tg_file[tg_it.b + (int)TG_A.integer] = TG_TO; continue;
        case TEGU_DO_READ: case TEGU_DO_LOAD: case TEGU_DO_STORE: {
          const TeguJobSlot *const slot = &tg_job->inputs.slots[number >> 13];
          int i = (number >> 8 & 15) - 8, j = (number >> 4 & 15) - 8, k = (number & 15) - 8;
          long long at = 0;
          if (tg_it.a | tg_it.b | tg_it.c | tg_it.d) {
            i += (int)TG_A.integer, j += (int)TG_B.integer, k += (int)TG_C.integer;
            at = tg_file[tg_it.d].integer * slot->layer_stride;
          }
          at += TG_ELEMENT(slot, i, j, k);
          if (tg_it.op == TEGU_DO_STORE)
            tg_write(&TG_TO, slot->own, at, slot->holds_ints, number >> 12 & 1);
          else
            tg_read(&TG_TO, tg_it.op == TEGU_DO_READ && (i | j | k) ? slot->others : slot->own, at,
                    slot->holds_ints, number >> 12 & 1);
        } continue;
        TG_ON_REALS(ADD, number, a + b);
        TG_ON_REALS(SUBTRACT, number, a - b);
        TG_ON_REALS(MULTIPLY, number, a * b);
        TG_ON_REALS(DIVIDE, number, TG_DIVIDE(a, b));
        TG_ON_REALS(NEGATE, number, -a);
        TG_ON_REALS(FUSED, number, TG_FUSED(number & 1 ? -a : a, b, number & 2 ? -TG_C.number : TG_C.number));
        TG_ON_REALS(QUOTIENT, number, TG_QUOTIENT(a, b, TG_C.number));
        TG_ON_REALS(MATHS, number, tg_maths(number, a, b));
        TG_ON_REALS(LESS, integer, a < b);
        TG_ON_REALS(LESS_EQUAL, integer, a <= b);
        TG_ON_REALS(EQUAL, integer, a == b);
        TG_ON_REALS(NOT_EQUAL, integer, a != b);
        TG_ON_REALS(ROUND, number, (float)a);
        TG_ON_REALS(TRUNCATE, integer, tg_truncated(a, number));
        case TEGU_DO_TO_REAL:
          TG_TO.number = TG_IS_UNSIGNED(number) ? (real)(unsigned long long)TG_A.integer : (real)TG_A.integer;
          continue;
        case TEGU_DO_TO_FLOAT:
          TG_TO.number = TG_IS_UNSIGNED(number) ? (float)(unsigned long long)TG_A.integer : (float)TG_A.integer;
          continue;
        default: TG_TO.integer = tg_wrapped(tg_on_integers(tg_it.op, TG_A.integer, TG_B.integer, number), number);
        }
      }
      if (failed)
        tg_fail(tg_args.report, 0, failed);
      tg_close_totals(tg_job, tg_totals, tg_file);
    }
  }
  TG_ROLLED for (int n = 0; n < tg_job->total_count; n++) {
    const tg_partial total = tg_of_block(tg_job->totals[n].kind, tg_totals[n], (tg_partial *)tg_shared);
    if (TG_IS_FIRST_THREAD)
      TG_DELIVER(n, total)
  }
}
