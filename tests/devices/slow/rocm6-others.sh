# So do the workloads that rocm6-uniform.sh and rocm6-trees.sh leave out, to keep CI short.
source "$ROOT/tests/devices/common.bash"
needs_rocm6
for name in spinodal tracer eddies bubble; do
  check_amd $name "64 0" gfx942 gfx1100
done
for name in surge swarm wake; do
  check_amd $name "5 0" gfx942 gfx1100
done
