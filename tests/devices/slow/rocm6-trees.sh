# Adaptive workloads compile for the MI300 and for RDNA 3.
source "$ROOT/tests/devices/common.bash"
needs_rocm6
for name in fronts vortices; do
  check_amd $name "5 0" gfx942 gfx1100
done
