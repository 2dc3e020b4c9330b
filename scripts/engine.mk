# The renderer embeds the preludes of kernels with .incbin, which the compiler does not report.
$(call objects,$(wildcard gpu/render/*.c)): $(wildcard gpu/render/*.inc)
