// How a kernel adds a term to a bin. gpu/boards.h and atomics.inc come before.

// Threads that run at the same time should get different numbers.
TEGU_FUNCTION unsigned tegu_worker(void) {
#ifdef TEGU_HOST
  return (unsigned)((unsigned long long)__builtin_frame_address(0) >> 20) * 0x9e3779b1u >> 16;
#else
  return blockIdx.x * (TG_THREADS / 32) + threadIdx.x / 32;
#endif
}

// The words of the bin at an address of the host, or null during the survey.
TEGU_FUNCTION unsigned long long *tegu_bin(TeguBinBoard *bins, unsigned long long address) {
  if (!bins->words) {
    tegu_raise(&bins->first_inverted, ~address);
    tegu_raise(&bins->last, address);
    return 0;
  }
  return bins->words + (tegu_worker() & (bins->copies - 1)) * bins->words_per_copy +
         ((address - ~bins->first_inverted) >> bins->size_shift) * bins->limbs;
}

// `key` is ordered as the numbers are. A word of 0 has had no term.
TEGU_FUNCTION void tegu_bin_key(TeguBinBoard *bins, int op, unsigned long long address,
                                unsigned long long key, unsigned long long bits) {
  unsigned long long *word = tegu_bin(bins, address);
  if (word)
    tegu_raise(word, op == TEGU_BINS_SET ? 1 : op == TEGU_BINS_RAISE ? key : ~key);
  else if (op == TEGU_BINS_SET)
    tegu_raise(&bins->value, bits);
}

TEGU_FUNCTION void tegu_bin_integer(unsigned long long board, int array, int op,
                                    unsigned long long address, long long term) {
  TeguBinBoard *bins = (TeguBinBoard *)board + array;
  const unsigned long long bits = (unsigned long long)term;
  if (op != TEGU_BINS_ADD) {
    tegu_bin_key(bins, op, address, bits ^ 1ull << 63, bits);
    return;
  }
  unsigned long long *word = term ? tegu_bin(bins, address) : 0;
  if (word)
    TEGU_ADD(word, bits);
}

TEGU_FUNCTION void tegu_add_to_limbs(unsigned long long *limbs, unsigned long long digits, int shift,
                                     int is_negative) {
  if (shift < 0)
    digits = shift > -64 ? digits >> -shift : 0, shift = 0;
  const unsigned long long mask = (1ull << TEGU_LIMB_BITS) - 1;
  unsigned long long piece = digits << shift % TEGU_LIMB_BITS & mask;
  digits >>= TEGU_LIMB_BITS - shift % TEGU_LIMB_BITS;
  limbs += shift / TEGU_LIMB_BITS;
  for (int n = 0; n < 3; n++, piece = digits & mask, digits >>= TEGU_LIMB_BITS)
    if (piece)
      TEGU_ADD(limbs + n, is_negative ? 0 - piece : piece);
}

TEGU_FUNCTION void tegu_bin_real(unsigned long long board, int array, int op,
                                 unsigned long long address, double term) {
  TeguBinBoard *bins = (TeguBinBoard *)board + array;
  union { double real; unsigned long long bits; } number = {term};
  const unsigned long long sign = 1ull << 63, one = 1ull << 52, size = number.bits & ~sign;
  if (op != TEGU_BINS_ADD) {
    if (size > TEGU_NOT_FINITE * one)
      tegu_raise(&bins->most, TEGU_NOT_FINITE);
    tegu_bin_key(bins, op, address, number.bits & sign ? ~number.bits : size | sign, number.bits);
    return;
  }
  if (!size)
    return;
  const unsigned long long exponent = size < one ? 1 : size / one;
  unsigned long long *limbs = tegu_bin(bins, address);
  if (limbs) {
    tegu_add_to_limbs(limbs, size - (exponent - 1) * one, (int)exponent - bins->low_exponent,
                      number.bits != size);
  } else {
    tegu_raise(&bins->least_inverted, ~exponent);
    tegu_raise(&bins->most, exponent);
  }
}
