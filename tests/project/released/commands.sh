# Every flag, grid, command, make target and variable of Tegu 0.1.0 is still understood.
# Nothing may be taken out of this file. The tests of each area check what they do in detail.
cp "$HERE/small.c" .
mkdir folder

# prints TEXT FLAGS...
prints() {
  compile small.c small "${@:2}"
  ./small 2>log
  expect_text log "$1 volume 1"
}

# ---- Flags, grids and commands
prints '2D gpu 0 bytes 8' -disable-dimensions -dimensions -dimensions=units -Wdimensions -non-finite \
  -redundant -maxcalls=9 -catch -DTRASH -DMTRACE -nolineno -cpu -gpu -autolink -progress -events \
  -fopenmp -solvers=folder -uniform=2 -no-view -MD -MF rule -lglutils -lfb_tiny -lfb_osmesa -lfb_glx \
  -lfb_dumb -lws -lOSMesa -lGL -lGLU -lGLEW
expect_text rule small.c
prints '2D gpu 1 bytes 8' -grid=hip/ -DDOUBLE_PRECISION -DTRACE=2
expect_text log 'tegu: profile'
for grid in multigrid multigrid1D multigrid3D cartesian cartesian1D bitree quadtree octree \
  hip/multigrid cuda/multigrid3D gpu/cartesian; do
  rm -f _small.c
  qcc -source -grid=$grid small.c 2>messages
  [[ -s _small.c ]] || fail "-source wrote nothing for $grid"
done
tegu cc -c -grid=hip/multigrid small.c
qcc small.o -o small
tegu check small.c
tegu new made
tegu devices
tegu --help >help
tegu warm --help >>help
expect_text help --target
tegu --version

# ---- Variables of a run
export TEGU_CACHE=$PWD/cache
TEGU_DEVICE=host:0 TEGU_CACHE_SIZE=9M TEGU_HOST_CC='cc -O0' OMP_NUM_THREADS=1 TEGU_SHAPES=marching \
  TEGU_SLABS=0 TEGU_GRAPHS=0 TEGU_VERBOSE=1 TEGU_FUSE=0 TEGU_CHECK=1 TEGU_PROFILE=trace.json \
  TEGU_PROGRESS=0 TEGU_STATS=stats ./small 2>log
expect_text log '2D gpu 1 bytes 4 volume 1'
expect_text log 'tegu: kernel plain_'
expect_text trace.json small.c
for key in device loops launches compiled cache_hits host_fallbacks bytes_to_device bytes_to_host \
  peak_bytes messages message_bytes exchanges gathers all_reductions; do
  statistic stats $key
done
# An ignored variable would pass above, so the library must also name each.
for name in DEVICE CACHE CACHE_SIZE HOST_CC SHAPES SLABS GRAPHS VERBOSE FUSE CHECK PROFILE PROGRESS \
  STATS; do
  grep -rqF "\"TEGU_$name\"" "$ROOT"/{base,cache,gpu,grid} || fail "nothing reads TEGU_$name"
done
tegu cache list >list
hashes=(cache/*-*)
tegu cache show "${hashes[0]##*/}" >source
expect_text source TG_KERNEL
tegu cache verify
tegu cache clear

# ---- Variables of the compiler
echo '#define FOUND' >folder/found.h
printf '#include "found.h"\n#if !defined FOUND || !defined GIVEN\n#error\n#endif\nint main() {}\n' >finds.c
CC99='cc -DGIVEN' BASILISK_INCLUDE_PATH=folder qcc -source finds.c
TMPDIR=absent expect_failure absent qcc small.c -o small

# ---- A user's Makefile
echo "include $BUILD/lib/tegu/Makefile.defs" >Makefile
make -n small{,.hip,.cuda,.gpu,.3D,.3D.hip}.tst small.{ctst,vtst,s,hip.s} clean
make -n check EXCLUDE=finds.c >recipes
expect_text recipes small.tst
expect_no_text recipes finds.tst
echo '1D gpu 1 bytes 4 volume 1.001' >small.hip.ref
echo '0 0.01' >small.hip.tol
make small.hip.tst CC=cc CFLAGS='-O0 -grid=hip/multigrid1D' LIBS=-lm SOLVERS=folder \
  EXEC='env TEGU_STATS=through-exec'
ls small.hip/{pass,out,log,through-exec}

# ---- Tegu's own Makefile.
for target in all install uninstall dist test hip-tests gpu-tests gpu-sanitize sanitize lint bench clean; do
  expect_equal "$(grep -hE "^$target:" "$ROOT/Makefile" "$ROOT"/scripts/*.mk | head -n 1 | cut -d: -f1)" $target
done
for name in PREFIX DESTDIR ROCM_PATH CUDA_PATH MPICC PEER WORKLOADS SIZES RUNS SOLVERS BENCHFLAGS TESTFLAGS; do
  grep -qE "^[^#]*\\b$name\\b" "$ROOT/Makefile" "$ROOT"/scripts/*.mk || fail "make no longer reads $name"
done
