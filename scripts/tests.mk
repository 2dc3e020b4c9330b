# The tests, and the examples as `make examples/dam.hip.tst`.

.PHONY: test hip-tests gpu-tests gpu-sanitize
RUN_TESTS = tests/run --build $(BUILD) $(TESTFLAGS)

test: all
	$(RUN_TESTS)

# The solvers on the device grid: a GPU if there is one, else the host device.
hip-tests: all
	$(RUN_TESTS) --all --on device solvers/

# Everything, with the long cases. A machine without a GPU fails instead of skipping.
gpu-tests: all
	@test -e /dev/nvidiactl -o -e /dev/kfd || { echo "$@ needs a GPU"; exit 1; }
	$(RUN_TESTS) --all

gpu-sanitize: all
	@set -e; for tool in memcheck racecheck initcheck; do \
	  TEGU_DEVICE=cuda $(RUN_TESTS) --on device --except errors/ \
	    --wrap "compute-sanitizer --tool $$tool --error-exitcode 9 --log-file sanitizer"; \
	done

$(BUILD)/obj/sanitize-flags:
	@mkdir -p $(@D)
	@echo '$(SANITIZE_FLAGS)' >$@
all: $(BUILD)/obj/sanitize-flags

TEGU_CHECKOUT := | all
include Makefile.defs
QCC = $(BUILD)/bin/qcc
