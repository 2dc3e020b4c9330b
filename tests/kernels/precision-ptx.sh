# NVRTC's own output for single-precision kernels holds no arithmetic in double precision, and no sum
# that the assembler is free to fuse.
source "$ROOT/tests/devices/common.bash"
needs_plugin cuda
cuda=${CUDA_PATH:-/usr/local/cuda}
cc -I"$ROOT" -I"$cuda/include" "$HERE/ptx.plain.c" -o ptx -L"$cuda/lib64" -Wl,-rpath,"$cuda/lib64" -lnvrtc

# doubles PART: leaves in PART.f64 the instructions on doubles, from all kernels of that part.
doubles() {
  local name
  export TEGU_CACHE=$PWD/$1 TEGU_DEVICE=host TEGU_HOST_CC='cc -O0'
  tegu warm --target sm_90 -- ./program "$1" 2>log
  for name in $(tegu cache list | awk '/ sm_90 / { print $1 }'); do
    tegu cache show "$name" >kernel
    # shellcheck disable=SC2046 # the options that the kernel was compiled with
    ./ptx --gpu-architecture=compute_90 $(sed -n 's|^// cuda [0-9]* ||p' kernel) <kernel
  done >"$1.ptx"
  expect_text "$1.ptx" mul.rn.ftz.f32
  expect_text "$1.ptx" fma.rn.ftz.f32
  expect_no_text "$1.ptx" add.ftz.f32
  awk '$1 ~ /\.f64/ { print $1 }' "$1.ptx" | sort | uniq -c >"$1.f64"
}

compile "$HERE/precision.c" program -grid=hip/multigrid
doubles plain
expect_equal "$(<plain.f64)" ""
doubles angles
expect_equal "$(awk '!/cvt/ { print $2 }' angles.f64)" mul.rn.f64
