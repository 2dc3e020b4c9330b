# HIPRTC and NVRTC without a GPU: warming, unknown targets, errors and spills.
source "$HERE/common.bash"
needs_plugin hip
needs_plugin cuda
build_plain "$HERE/load.plain.c" load
export TEGU_CACHE=$PWD/cache TEGU_DEVICE=host

# kernel FILE: standard input is the body on GPUs.
kernel() {
  {
    echo '#ifdef TEGU_HOST'
    echo 'void step(int **out) { **out = 1; }'
    echo '#else'
    echo 'extern "C" __global__ void __launch_bounds__(1024) step(float *a) {'
    cat
    echo '}'
    echo '#endif'
  } >"$1"
}

echo 'a[threadIdx.x] = sqrtf(a[0]) / a[1];' | kernel light
kernel heavy <<'END'
float held[200];
#pragma unroll
for (int i = 0; i < 200; i++) held[i] = ((volatile float *)a)[threadIdx.x + 64 * i];
#pragma unroll
for (int i = 0; i < 200; i++) ((volatile float *)a)[threadIdx.x + 64 * i] = held[199 - i];
END

tegu warm --target gfx90a --target=sm_90 -- ./load light heavy 2>log >out
expect_equal "$(cat out)" "1 1"
expect_text log "gfx90a: 2 kernels, of which 2 were compiled now; 1 spill registers"
expect_text log "gfx90a: kernel step spills"
expect_text log "sm_90: 2 kernels, of which 2 were compiled now"
tegu cache list >list
expect_equal "$(grep -c 'gfx90a .* registers, 0 spilled' list)" 1
expect_equal "$(grep -c 'gfx90a .* registers, [1-9][0-9]* spilled' list)" 1

# What was warmed for a plain target serves a device that names its features.
tegu warm --target gfx90a:sramecc+:xnack- -- ./load light 2>log >out
expect_text log "of which 0 were compiled now"

# Another version of the compiler does not take this one's code.
echo 'int nvrtcVersion(int *major, int *minor) { *major = 99, *minor = 0; return 0; }' |
  cc -shared -xc - -o version.so
ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/version.so \
  tegu warm --target sm_90 -- ./load light 2>log >out
expect_text log "of which 1 were compiled now"

# HIPRTC finds ROCm's own cache switched off.
cc -shared -fPIC -xc - -o setting.so <<'END'
#include <stdio.h>
#include <stdlib.h>
int hiprtcCompileProgram(void) { exit(printf("error: cache %s.\n", getenv("AMD_COMGR_CACHE"))); }
END
ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/setting.so \
  expect_failure "cache 0." tegu warm --target gfx90a -- ./load light

expect_failure "HIPRTC does not know the target gfx9999" tegu warm --target gfx9999 -- ./load light
expect_text failure "newer than this release of ROCm, install a later one"
# As when a program finds such a GPU, without the trial that `tegu warm` makes first.
TEGU_WARM_TARGETS=gfx9999 expect_failure "HIPRTC does not know the target gfx9999" ./load light
expect_equal "$(wc -l <failure)" 1
expect_failure "NVRTC does not know the target sm_1" tegu warm --target sm_1 -- ./load light
expect_failure "'mi250' is not a GPU target" tegu warm --target mi250 -- ./load light
expect_failure "is not a GPU target" tegu warm --target 'gfx90a -Xclang' -- ./load light
expect_failure "cannot run ./absent" tegu warm --target sm_90 -- ./absent
expect_failure "usage: tegu warm" tegu warm -- ./load

# Each compiler's page of errors becomes the user's line.
mkdir 'my (1): runs'
printf 'one\ntwo\n  a[] = oops;\n' >'my (1): runs/prog.c'
printf '#line 3 "my (1): runs/prog.c"\na[0] = oops; a[1] = more; a[2] = errors;\n' >body
kernel wrong <body
{ cat heavy; echo '// not in the cache'; } >heavy-again
{ echo 'void step(int *a) {'; cat body; echo '}'; } >wrong-here
# Beside a longer kernel, NVRTC too is in a child process.
for command in './load wrong-here' 'tegu warm --target '{gfx90a,sm_90}' -- ./load wrong' \
  'tegu warm --target sm_90 -- ./load heavy-again wrong'; do
  # shellcheck disable=SC2086 # several words
  expect_failure "my (1): runs/prog.c:3: error: " $command
  expect_text failure "3 |   a[] = oops;"
  expect_equal "$(wc -l <failure)" 2
  expect_text cache/last-failure.txt "errors"
done
