// Rows of doubles from all ranks.
#ifndef TEGU_GRID_PARTICLES_GATHER_H
#define TEGU_GRID_PARTICLES_GATHER_H

// Returns the rows that all the other ranks give, on the heap, and their number in `received`.
double *tegu_rows_of_others(const double *rows, int count, int length, int *received);

#endif
