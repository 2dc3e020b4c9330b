# What the tests of `make gpu-check` share. They run the plans of a GPU, on any device.

# same_as_cpu SHAPES ARGUMENTS...: the scenes hold small integers, so the logs must be equal.
same_as_cpu() {
  ./on-cpu "${@:2}" 2>expected
  TEGU_SHAPES=$1 TEGU_VERBOSE=1 ./on-device "${@:2}" 2>log || fail "${*:2} failed: $(cat log)"
  expect_match log expected
  cat log >>logs
}

# check_kinds FLAGS: each kind of kernel gives what the CPU grid gives.
check_kinds() {
  local scenes=$ROOT/tests/fusion/programs/scenes.c kind
  compile "$scenes" on-cpu -grid=multigrid
  compile "$scenes" on-device -grid=hip/multigrid "$@"
  same_as_cpu gpu 64 walls neighbours temporaries levels reductions tables
  same_as_cpu gpu 64 periodic neighbours sweeps
  same_as_cpu marching 256 walls neighbours temporaries reductions
  compile "${scenes%/*}/layers.c" on-cpu -grid=multigrid
  compile "${scenes%/*}/layers.c" on-device -grid=hip/multigrid "$@"
  same_as_cpu gpu 64 columns neighbours levels
  for kind in plain tile march list layered; do
    expect_text logs "kernel ${kind}_"
  done
}
