# These embed the texts of kernels with .incbin, which the compiler does not report.
$(call objects,gpu/specialise/atomics.c): $(wildcard gpu/specialise/*.inc)
$(call objects,grid/loops/bins.c): grid/loops/merge.inc
