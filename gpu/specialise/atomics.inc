// The functions of gpu/atomics.h, for kernels, which have a table's address as a number.

#ifdef TEGU_HOST
#define TEGU_LOAD(type, place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define TEGU_STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
#define TEGU_ADD(place, value) __atomic_fetch_add(place, value, __ATOMIC_RELAXED)
#define TEGU_REPLACE(place, expected, value) __sync_val_compare_and_swap(place, expected, value)
#else
#define TEGU_LOAD(type, place) (*(volatile type *)(place))
#define TEGU_STORE(place, value) (*(volatile int *)(place) = (value))
#define TEGU_ADD atomicAdd
#define TEGU_REPLACE atomicCAS
#endif

// Most calls change nothing, and a load is much cheaper than an atomic operation.
TEGU_FUNCTION void tegu_raise(unsigned long long *place, unsigned long long value) {
#ifdef TEGU_HOST
  while (1) {
    const unsigned long long before = TEGU_LOAD(unsigned long long, place);
    if (before >= value || TEGU_REPLACE(place, before, value) == before)
      return;
  }
#else
  if (TEGU_LOAD(unsigned long long, place) < value)
    atomicMax(place, value);
#endif
}

// Where reals are floats, a double of the host arrives as its bits.
TEGU_FUNCTION double tegu_double(long long bits) {
  union { long long bits; double real; } number = {bits};
  return number.real;
}

TEGU_FUNCTION int tegu_atomic_load(unsigned long long table, int at) {
  return TEGU_LOAD(int, (int *)table + at);
}

TEGU_FUNCTION void tegu_atomic_store(unsigned long long table, int at, int value) {
  TEGU_STORE((int *)table + at, value);
}

TEGU_FUNCTION int tegu_atomic_add(unsigned long long table, int at, int amount) {
  return TEGU_ADD((int *)table + at, amount);
}

TEGU_FUNCTION int tegu_atomic_replace(unsigned long long table, int at, int expected, int value) {
  return TEGU_REPLACE((int *)table + at, expected, value);
}

TEGU_FUNCTION void tegu_atomic_raise(unsigned long long table, int at, unsigned long long value) {
  tegu_raise((unsigned long long *)table + at, value);
}
