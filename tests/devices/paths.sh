# A source's path goes into its kernels. Every compiler takes it, and its errors give it back.
source "$HERE/common.bash"
needs_plugin hip
needs_plugin cuda
export TEGU_CACHE=$PWD/cache TEGU_DEVICE=host
targets=(--target gfx90a --target sm_90)

folder=$'it\'s "my" \\ 100%41 \t\r é ??'
mkdir "$folder"
cat >"$folder/loop.c" <<'END'
int main() {
  init_grid (4);
  double s = 0;
  foreach (reduction(+:s)) s += x;
  printf ("%g", s);
}
END
compile "$folder/loop.c" loop -grid=hip/multigrid 2>messages
expect_equal "$(<messages)" ""
expect_equal "$(tegu warm "${targets[@]}" -- ./loop 2>log)" 8
expect_equal "$(grep -cE '(gfx90a|sm_90): [1-9][0-9]* kernels' log)" 2
expect_no_text log error

# A kernel that no compiler takes, under the directive that the loop above got.
build_plain "$HERE/load.plain.c" load
directive=$(grep -ahm 1 '^#line 4 ".*loop.c"' cache/* | sort -u)
printf '%s\n' '#ifdef TEGU_HOST' 'void step(int **out) { **out = 1; }' '#else' \
  'extern "C" __global__ void step(float *a) {' "$directive" 'a[0] = oops; }' '#endif' >wrong
for target in gfx90a sm_90; do
  expect_failure "$folder/loop.c:4: error: " tegu warm --target $target -- ./load wrong
  expect_text failure '4 |   foreach (reduction(+:s))'
done
