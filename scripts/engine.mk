# The renderer embeds the preludes of kernels with .incbin, which the compiler does not report.
$(call objects,$(wildcard gpu/render/*.c)): $(wildcard gpu/render/*.inc)
$(call objects,gpu/sparse/render.c): $(wildcard gpu/sparse/*.inc)
$(call objects,grid/tree/passes.c): $(wildcard grid/tree/passes/*.h)
