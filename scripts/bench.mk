# `make bench` times the workloads of bench/ on the device grid: the uniform ones, which
# `make bench-uniform` times alone, and then the adaptive ones, as `make bench-trees` does.
#
#   PEER=DIR                        also time DIR/WORKLOAD, another build of the same programs
#   WORKLOADS='heat cavity'         which ones
#   SIZES='256 4096'                cells per side
#   TREES='fronts:10 swarm.3D:8'    which adaptive ones, and at what level
#   RUNS=3                          runs of each, of which the median is printed
#   SOLVERS=DIR                     take solver headers from there
#   BENCHFLAGS=-DDOUBLE_PRECISION   more flags for qcc, such as -grid=hip/multigrid3D

# To name some workloads of one kind leaves out the other kind.
BENCH_KINDS := $(if $(WORKLOADS)$(SIZES)$(PEER),uniform) $(if $(TREES),trees)
TREES ?= $(foreach name,fronts surge vortices swarm wake,$(name):10 $(name):13) \
  fronts.3D:8 vortices.3D:8 swarm.3D:8 swarm.3D:9 wake.3D:8
WORKLOADS ?= heat spinodal shallow tracer interface eddies cavity bubble
SIZES ?= 256 4096
RUNS ?= 3

BENCH = $(foreach name,BUILD PEER WORKLOADS SIZES TREES RUNS SOLVERS BENCHFLAGS,\
  $(name)=$(call tegu_quote,$($(name)))) bash

.PHONY: bench bench-uniform bench-trees
bench: all
	@$(foreach kind,$(or $(strip $(BENCH_KINDS)),uniform trees),$(BENCH) bench/$(kind).bash &&) true
bench-uniform bench-trees: all
	@$(BENCH) bench/$(@:bench-%=%).bash
