# The tests, and the examples as `make examples/dam.hip.tst`.

.PHONY: test hip-tests gpu-check gpu-tests gpu-sanitize
RUN_TESTS = tests/run --build $(BUILD) $(TESTFLAGS)

test: all
	$(RUN_TESTS)

# The solvers on the device grid: a GPU if there is one, else the host device.
hip-tests: all
	$(RUN_TESTS) --all --on device solvers/

# A verdict on a GPU, in a few minutes.
gpu-check: all
	@scripts/gpu-check $(BUILD)

# Everything, with the long cases. A machine without a GPU fails instead of skipping.
gpu-tests: all
	@test -e /dev/nvidiactl -o -e /dev/kfd || { echo "$@ needs a GPU"; exit 1; }
	$(RUN_TESTS) --all

# The quick tests that launch kernels: each program on the device grid, and these scripts.
GPU_SCRIPTS := errors/reach fusion/decisions fusion/launches fusion/lengths grid/mistakes grid/transfers \
  io/pictures io/snapshots io/vti-series kernels/facts kernels/host-loops kernels/random \
  language/past-reductions mpi/seams random/seeds solvers/floor
gpu-sanitize: all
	@test -e /dev/nvidiactl || { echo "$@ needs an NVIDIA GPU"; exit 1; }
	TEGU_DEVICE=cuda $(RUN_TESTS) --gpu-sanitize .double .single $(GPU_SCRIPTS)

$(BUILD)/obj/sanitize-flags:
	@mkdir -p $(@D)
	@echo '$(SANITIZE_FLAGS)' >$@
all: $(BUILD)/obj/sanitize-flags

TEGU_CHECKOUT := | all
include Makefile.defs
QCC = $(BUILD)/bin/qcc
