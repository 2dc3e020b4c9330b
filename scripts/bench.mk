# `make bench` times the workloads of bench/ on the device grid.
#
#   PEER=DIR                        also time DIR/WORKLOAD, another build of the same programs
#   WORKLOADS='heat cavity'         which ones
#   SIZES='256 4096'                cells per side
#   RUNS=3                          runs of each, of which the median is printed
#   SOLVERS=DIR                     take solver headers from there
#   BENCHFLAGS=-DDOUBLE_PRECISION   more flags for qcc, such as -grid=hip/multigrid3D

WORKLOADS ?= heat spinodal shallow tracer interface eddies cavity bubble
SIZES ?= 256 4096
RUNS ?= 3

.PHONY: bench
bench: all
	@$(foreach name,BUILD PEER WORKLOADS SIZES RUNS SOLVERS BENCHFLAGS,\
	  $(name)=$(call tegu_quote,$($(name)))) bash bench/run.bash
