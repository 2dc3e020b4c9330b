# Every construct of plain-c.c compiles under HIPRTC and NVRTC, which need no GPU for that.
source "$ROOT/tests/devices/common.bash"
needs_plugin hip
needs_plugin cuda
compile "$HERE/plain-c.c" program -grid=hip/multigrid
TEGU_DEVICE=host tegu warm --target gfx90a --target sm_90 -- ./program 2>log
expect_equal "$(grep -cE '(gfx90a|sm_90): [1-9][0-9]+ kernels' log)" 2
expect_no_text log error
