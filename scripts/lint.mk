# make lint: the format and lint rules on all plain C, and on the scripts.
# Basilisk C is linted through the C that qcc generates from it.

.PHONY: lint lint-format lint-layers lint-shell

PLAIN_SOURCES = $(call sources,ast base cache cli gpu grid) \
  $(sort $(shell find tests -name '*.unit.c' -o -name '*.plain.c' -o -name '*.fuzz.c'))
PLAIN_HEADERS = $(sort $(shell find ast base cache cli gpu grid ir -name '*.h') tests/check.h)
# Between them these include the core and the main solvers.
PROGRAMS = $(wildcard examples/*.c bench/*.c)
SHELL_SCRIPTS = .ci/run .ci/toolkits scripts/setup scripts/check-layers scripts/gpu-check tests/run tests/random/compare \
  tests/corpus/trees $(wildcard tests/*.bash recipes/*.bash bench/*.bash)
TIDY = clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) \
  -idirafter $(CUDA_PATH)/include -DTEGU_VERSION='""' -DTEGU_SANITIZE='""' $(CUFFT)
# These are linted with the vendors' headers that this machine has.
NEED_VENDORS = gpu/plugin/hip.c $(if $(filter cuda,$(PLUGINS)),,tests/devices/driver.plain.c tests/kernels/ptx.plain.c)
# Of clang-tidy's output, a pass leaves only its count of the warnings in system headers.
QUIETLY = >$@ 2>&1 || { cat $@; exit 1; }

lint: lint-format lint-layers lint-shell $(patsubst %,$(BUILD)/lint/generated/%.log,$(PROGRAMS)) \
  $(patsubst %,$(BUILD)/lint/%.log,$(filter-out $(NEED_VENDORS),$(PLAIN_SOURCES)) $(PLUGINS))

lint-format:
	@clang-format --dry-run --Werror $(PLAIN_SOURCES) $(PLAIN_HEADERS)

lint-layers:
	@scripts/check-layers

lint-shell:
	@shellcheck --shell=bash --external-sources --severity=warning --exclude=SC1090 $(SHELL_SCRIPTS)

$(BUILD)/lint/%.c.log: %.c .clang-tidy $(PLAIN_HEADERS)
	@mkdir -p $(@D)
	@$(TIDY) $(if $(filter %.mpi.c,$<),$(patsubst -I%,-isystem %,$(shell $(MPICC) --showme:compile))) \
	  $(QUIETLY)

$(BUILD)/lint/hip.log $(BUILD)/lint/cuda.log: gpu/plugin/hip.c .clang-tidy $(PLAIN_HEADERS)
	@mkdir -p $(@D)
	@$(TIDY) $(if $(filter %/hip.log,$@),$(HIP_FLAGS),$(CUDA_FLAGS)) $(QUIETLY)

# Left out: what macros and rotated copies give rise to, such as max(0, 0) or an unused last value,
# and the analyser, which cannot know that lists end.
GENERATED_CHECKS := -misc-redundant-expression,-bugprone-branch-clone,-performance-*
GENERATED_CHECKS := $(GENERATED_CHECKS),-readability-function-size,-clang-analyzer-*
$(BUILD)/lint/generated/%.c.log: %.c all
	@mkdir -p $(@D)
	@(cd $(@D) && CC99=clang $(call tegu_quote,$(abspath $(QCC))) -grid=hip/ -source \
	  $(call tegu_quote,$(CURDIR)/$<)) $(QUIETLY)
	@clang-tidy --quiet --config-file=.clang-tidy --checks='$(GENERATED_CHECKS)' $(@D)/_$(<F) -- \
	  -std=gnu11 -Wall -Wextra $(QUIETLY)
