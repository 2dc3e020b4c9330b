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

# Stopping the runner stops its tests.
cat >copy/tests/area/long.sh <<'END'
# timeout signals its child and then the whole group, so a second TERM may come.
trap 'trap "" TERM; echo stopped >../heard' TERM
sleep 20 &
echo >../started
wait
END
mkfifo copy/build/tests/area/{started,heard}
copy/tests/run area/long &
read -r <copy/build/tests/area/started
kill $!
expect_equal "$(timeout 10 cat copy/build/tests/area/heard)" stopped

# A stand-in for compute-sanitizer, which writes $VERDICT to its log and runs the program.
mkdir tools
cat >tools/compute-sanitizer <<'END'
#!/bin/bash
while [[ $1 == --* ]]; do
  [[ $1 != --log-file || ! $VERDICT ]] || printf '========= %b\n' "$VERDICT" >"$2"
  shift 2 || exit
done
"$@"
[[ $? == 0 || $VERDICT == *before* ]]
END
chmod +x tools/compute-sanitizer
printf 'echo "#!/bin/false" >program\nchmod +x program\nwatch_on_gpu program\n! ./program\n' \
  >copy/tests/area/watched.sh
checked() { PATH=$PWD/tools:$PATH VERDICT=$1 copy/tests/run -j1 --gpu-sanitize "${2:-watched.memcheck}"; }
checked 'ERROR SUMMARY: 0 errors' watched >passes
expect_text passes '3 passed, 0 failed'
{ printf '# %s: 0.2\nsleep 0.5\n' timeout; cat copy/tests/area/watched.sh; } >copy/tests/area/slowed.sh
checked 'ERROR SUMMARY: 0 errors' slowed.racecheck
expect_failure 'has a finding' checked 'ERROR SUMMARY: 10 errors'
expect_failure 'has a finding' checked 'Internal Sanitizer Error\n========= ERROR SUMMARY: 0 errors'
expect_failure 'left no verdict' checked ''
expect_failure 'no program reached the GPU' \
  checked 'Target application terminated before first instrumented API call
========= Tracking kernels launched by child processes requires the --target-processes all option.'
expect_failure 'no program ran under memcheck' checked 'ERROR SUMMARY: 0 errors' good.memcheck
