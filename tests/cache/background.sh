# A program does not wait for its compilers, leaves none behind, and warms the cache.
export TEGU_CACHE=$PWD/cache TEGU_DEVICE=host TEGU_STATS=stats TEGU_COMPILE=background
export TEGU_HOST_CC="./compiler -O0"
cat >program.c <<'END'
scalar a[];

int main (int argc, char * argv[])
{
  init_grid (64);
  double sum = 0.;
  do {
    sum = 0.;
    foreach (reduction(+:sum))
      sum += a[] = x + y;
  } while (argc > 1 && argv[1]);
  printf ("%g\n", sum);
  foreach() // it is still queued at the end
    assert (a[] > 0.);
}
END
compile program.c program -grid=hip/multigrid

# For all kernels but the interpreter, it does what the file `mood` says.
cat >compiler <<'END'
#!/bin/bash
source=$(cat)
[[ $source == '#define TG_NAME interpreter'* ]] || source mood
cc "$@" <<<"$source"
END
chmod +x compiler
tally() {
  echo "$(statistic "$1" compiled) compiled, $(statistic "$1" abandoned) abandoned"
}

# The compiler holds a lock for as long as it lives.
echo 'exec flock alive sleep 1000' >mood
expect_equal "$(./program)" 4096
expect_equal "$(tally stats)" "1 compiled, 2 abandoned"
flock -w 60 alive true || fail "a compiler outlived the program"
tegu cache verify >verdict
expect_text verdict ", 0 damaged"
tegu cache list >list
expect_equal "$(grep -c 'not compiled yet' list)" 2

# The next runs start at once too. But they stay until what that one gave up is compiled, however
# long that takes, and compile it once between them.
echo 'sleep 4' >mood
TEGU_STATS=other ./program >out &
expect_equal "$(./program)" 4096
wait $!
expect_equal $(($(statistic stats compiled) + $(statistic other compiled))) 2
expect_equal "$(statistic stats abandoned)" 0
(($(statistic stats interpreted) > 0)) || fail "a second run waited for its kernels"
expect_equal "$(./program)" 4096
expect_equal "$(tally stats)" "0 compiled, 0 abandoned"

tegu cache clear >cleared
echo 'echo "program.c:10: error: not today" >&2; exit 1' >mood
expect_failure "program.c:10: error: the C compiler cannot compile this loop" ./program for-ever
