# Makefile.defs, through a Makefile as Basilisk's users write them.

mkdir 'my work' && cd 'my work'
cat >Makefile <<'RULES'
CFLAGS += -O0
wide.c: prog.c
	ln -sf prog.c wide.c
wide.s: CFLAGS += -DWIDTH=3
wide.gpu.tst: CFLAGS += -DWIDTH=3 -grid=multigrid1D
wide.gpu.tst: LIBS += -L$(BASILISK)/gl -lglutils -lfb_tiny
prog.tst: data
prog.s: width.h
wide.gpu.tst: wide.gpu.s
width.h:
	printf '#ifndef WIDTH\n# define WIDTH 2\n#endif\n' >$@

include $(BASILISK)/Makefile.defs
RULES
cat >prog.c <<'PROGRAM'
#include "width.h"
#ifndef _GPU
# define _GPU 0
#endif
int main()
{
  printf ("gpu %d, %dD, %d ranks\n", _GPU, dimension, npe());
  if (pid() == 0)
    fprintf (stderr, "tegu: a notice\nwidth %g\n", WIDTH + 0.001);
  return getenv ("TEGU_TEST_FAILS") != NULL;
}
PROGRAM
echo 'width 2.001' >prog.ref
touch data
export BASILISK=$ROOT
make() { command make QCC="$BUILD/bin/qcc" "$@"; }

runs() {
  make "$@" >output 2>&1 || fail "make $*: $(cat output)"
  expect_text output "[$1]"
}

runs prog.tst
expect_equal "$(<prog/out)" 'gpu 0, 2D, 1 ranks'
expect_text output 'tegu: a notice'
[[ -f prog/pass && ! -e prog/fail ]]

touch prog.c
make prog.tst >output
expect_equal "$(<output)" 'prog.tst is up to date.'
echo '// changed' >>width.h
runs prog.tst
echo changed >data
runs prog.tst
runs prog.tst LIBS=-lz

echo 'width 2' >prog.ref
expect_failure 'prog.hip/log:2: width 2.001' make prog.hip.tst
expect_text prog.hip/fail 'prog.ref:1: width 2'
[[ ! -e prog.hip.tst ]]
echo '1e-3 0' >prog.tol
runs prog.hip.tst
expect_equal "$(<prog.hip/out)" 'gpu 1, 2D, 1 ranks'
[[ ! -e prog.hip/fail ]]
echo 'width 7' >prog.hip.ref
expect_failure 'prog.hip.ref:1: width 7' make prog.cuda.tst

echo 'width 2.001' >prog.cref
runs prog.ctst
expect_text prog/clog 'width 2.001'
runs prog.3D.hip.tst
expect_equal "$(<prog.3D.hip/out)" 'gpu 1, 3D, 1 ranks'
runs wide.gpu.tst
expect_equal "$(<wide.gpu/out) $(tail -n 1 wide.gpu/log)" 'gpu 0, 1D, 1 ranks width 3.001'

TEGU_TEST_FAILS=1 expect_failure 'the program ended with status 1' make prog.3D.tst
expect_text prog.3D/fail 'width 2.001'
echo 'int main() { foreach( }' >broken.c
expect_failure 'broken.c:1:' make broken.tst
expect_text broken/fail 'error'
expect_failure 'broken.c:1:' make broken.hip.s
make prog.gpu.s
[[ -x prog.gpu/prog.gpu && ! -e prog.gpu/log ]]

if [[ -f $BUILD/lib/tegu/libtegu-mpi.a ]]; then
  ASAN_OPTIONS=detect_leaks=0 CC='mpicc -D_MPI=2' runs prog.tst
  expect_text prog/out 'gpu 0, 2D, 2 ranks'
fi
