# The renderer embeds the preludes of kernels with .incbin, which the compiler does not report.
$(call objects,$(wildcard gpu/render/*.c)): $(wildcard gpu/render/*.inc)
$(call objects,gpu/sparse/render.c gpu/sparse/items.c): $(wildcard gpu/sparse/*.inc)
$(call objects,grid/tree/passes.c grid/tree/items.c): $(wildcard grid/tree/passes/*.h)
# cuFFT is opened when a program first needs it, from the toolkit that the CUDA plugin is built with.
CUFFT := -DTEGU_CUFFT='"$(or $(wildcard $(CUDA_PATH)/lib64/libcufft.so),libcufft.so)"'
$(call objects,gpu/queue/fft.c): COMPILE += $(CUFFT)
