# Four workloads compile for an AMD data-centre GPU and a desktop one. slow/amd.sh has the others.
# timeout: 300
source "$HERE/common.bash"
for name in heat spinodal shallow tracer; do
  check_amd $name "" gfx90a gfx1030
  expect_match $name.log "$ROOT/bench/$name.ref" 1e-4 1e-4
done
