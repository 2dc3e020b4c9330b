// The pass that turns the copies of each bin into one number. gpu/boards.h comes before.

typedef struct {
  TeguBinBoard bins;
  tg_number *results;
  int count, blocks, adds, of_reals;
} tg_arguments;

TEGU_FUNCTION unsigned long long merged(const tg_arguments *merge, long long word) {
  unsigned long long all = 0;
  for (int copy = 0; copy < merge->bins.copies; copy++) {
    const unsigned long long one = merge->bins.words[copy * merge->bins.words_per_copy + word];
    all = merge->adds ? all + one : one > all ? one : all;
  }
  return all;
}

// Digits of either sign, at most half the base, do not cancel as they are added from the lowest up.
TEGU_FUNCTION double real_sum(const tg_arguments *merge, int bin) {
  const int limbs = merge->bins.limbs;
  const long long base = 1ll << TEGU_LIMB_BITS;
  long long carry = 0;
  double sum = 0;
  for (int limb = 0; limb < limbs; limb++) {
    const long long value = (long long)merged(merge, (long long)bin * limbs + limb) + carry;
    carry = (value + base / 2) >> TEGU_LIMB_BITS;
    sum = (sum + (double)(value - carry * base)) * (1. / base);
  }
  return ldexp(sum + (double)carry, merge->bins.low_exponent - 1075 + TEGU_LIMB_BITS * limbs);
}

TG_KERNEL {
  TG_ENTER;
  TG_EACH(bin, 0, tg_args.count, tg_args.blocks) {
    if (tg_args.adds && tg_args.of_reals)
      tg_args.results[bin].number = real_sum(&tg_args, bin);
    else
      tg_args.results[bin].integer = (long long)merged(&tg_args, bin);
  }
}
