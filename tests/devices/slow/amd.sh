# Every workload compiles for AMD GPUs, with the tiles of small and of large grids.
source "$ROOT/tests/devices/common.bash"
for name in heat spinodal shallow tracer interface eddies cavity bubble; do
  check_amd $name "1024 1" gfx90a
  check_amd $name "" gfx90a gfx1030
done
