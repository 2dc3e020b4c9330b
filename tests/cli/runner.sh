# The test runner fails what should fail, and counts skips apart.

mkdir -p copy/tests/area copy/build/obj
cp -r "$ROOT/recipes" copy
cp "$ROOT"/tests/{run,*.bash} copy/tests
ln -s "$BUILD"/{bin,lib} copy/build
cp "$BUILD/obj/sanitize-flags" copy/build/obj
cd copy/tests/area
echo 'true' >good.sh
printf 'false\ntrue\n' >midway.sh
echo 'needs no-such-command' >skipped.sh
printf '# %s: 0.2\nsleep 20\n' timeout >stuck.sh
printf '// %s: cpu\nint main() { fprintf (stderr, "1\\n"); }\n' on | tee right.c wrong.c >accepted.c
echo 1 | tee right.ref >accepted.err
echo 2 >wrong.ref
echo 'int main() { fprintf (stderr, "oops\n"); abort(); }' >crash.c
echo oops >crash.err
cd ../../..

expect_failure '2 passed, 5 failed, 1 skipped' copy/tests/run -j1
expect_equal "$(sed -n 's/^ok *//p' failure | xargs)" 'area/good area/right.cpu'
expect_failure 'no test matches' copy/tests/run nothing
