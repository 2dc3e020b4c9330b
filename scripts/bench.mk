# `make bench` times the workloads of bench/ on the device grid. `make bench-uniform`,
# `make bench-everyday` and `make bench-trees` each time one kind. `make bench-first-run` times
# runs with an empty cache.
#
#   PEER=DIR                        also time DIR/WORKLOAD, another build of the same programs
#   WORKLOADS='heat cavity'         which ones
#   SIZES='256 4096'                cells per side
#   EVERYDAY='splash.3D:256'        which everyday ones, and at what size
#   TREES='fronts:10 swarm.3D:8'    which adaptive ones, and at what level
#   FIRST_RUNS='cavity:64'          which ones with an empty cache, and at what size or level
#   RUNS=3                          runs of each, of which the median is printed
#   SOLVERS=DIR                     take solver headers from there
#   BENCHFLAGS=-DDOUBLE_PRECISION   more flags for qcc, such as -grid=hip/multigrid3D

# To name some workloads of one kind leaves out the other kinds.
BENCH_KINDS := $(if $(WORKLOADS)$(SIZES)$(PEER),uniform) $(if $(EVERYDAY),everyday) \
  $(if $(TREES),trees)
EVERYDAY ?= splash:256 splash:4096 splash.3D:256 stirred.3D:256 obstacle:256 obstacle:4096 \
  layers:256 layers:1024 elastic:4096
TREES ?= $(foreach name,fronts surge vortices swarm wake,$(name):10 $(name):13) \
  fronts.3D:8 vortices.3D:8 swarm.3D:8 swarm.3D:9 wake.3D:8
FIRST_RUNS ?= shallow:256 cavity:256 bubble:256 everyday/splash.3D:256 trees/swarm.3D:8
WORKLOADS ?= heat spinodal shallow tracer interface eddies cavity bubble
SIZES ?= 256 4096
RUNS ?= 3

BENCH = $(foreach name,BUILD PEER WORKLOADS SIZES EVERYDAY TREES FIRST_RUNS RUNS SOLVERS BENCHFLAGS,\
  $(name)=$(call tegu_quote,$($(name)))) bash

.PHONY: bench bench-uniform bench-everyday bench-trees bench-first-run
bench: all
	@$(foreach kind,$(or $(strip $(BENCH_KINDS)),uniform everyday trees),$(BENCH) bench/$(kind).bash &&) true
bench-uniform bench-everyday bench-trees bench-first-run: all
	@$(BENCH) bench/$(@:bench-%=%).bash
