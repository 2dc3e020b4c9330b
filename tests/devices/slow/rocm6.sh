# Every workload compiles for the MI300 and for RDNA 3, which Debian's HIPRTC does not know.
# .ci/toolkits runs this with one that does.
source "$ROOT/tests/devices/common.bash"
needs_plugin hip
ldd "$BUILD/lib/tegu/libtegu-hip.so" >libraries
grep -qE 'libamdhip64\.so\.([6-9]|[1-9][0-9])' libraries || skip "needs ROCm 6 or later"
for name in heat spinodal shallow tracer interface eddies cavity bubble; do
  check_amd $name "64 1" gfx942 gfx1100
done
