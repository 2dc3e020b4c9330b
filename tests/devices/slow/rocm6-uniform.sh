# Uniform workloads compile for the MI300 and for RDNA 3.
source "$ROOT/tests/devices/common.bash"
needs_rocm6
for name in heat shallow interface cavity; do
  check_amd $name "64 0" gfx942 gfx1100
done
