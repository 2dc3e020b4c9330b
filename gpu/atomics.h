// Tables that all points of a loop share. A loop on a device may call these, with an address from
// tegu_array_device(), and must have ended before the array is used in another way.
#ifndef TEGU_GPU_ATOMICS_H
#define TEGU_GPU_ATOMICS_H

int tegu_atomic_load(const int *table, int at);
void tegu_atomic_store(int *table, int at, int value);
// These two return the entry's earlier value. The second changes it only if that is `expected`.
int tegu_atomic_add(int *table, int at, int amount);
int tegu_atomic_replace(int *table, int at, int expected, int value);
// The entry becomes the greater of itself and `value`.
void tegu_atomic_raise(unsigned long long *table, int at, unsigned long long value);

#endif
