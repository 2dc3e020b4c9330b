// What the rest of the engine asks of this folder.
#ifndef TEGU_GPU_SPARSE_FLUSH_H
#define TEGU_GPU_SPARSE_FLUSH_H

// Launches every run over cells and every pass that has been queued.
void tegu_flush_sparse(void);

#endif
