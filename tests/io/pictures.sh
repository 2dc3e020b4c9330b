# output_ppm: pixels on each grid, and what happens when a file cannot be written.
pictures=$HERE/programs/pictures
compile "$pictures.c" cpu
compile "$pictures.c" device -grid=hip/multigrid
compile "$pictures.c" solid -grid=hip/multigrid3D -DDOUBLE_PRECISION

for run in cpu:expected device:expected solid:3D.expected; do
  TEGU_STATS=${run%:*}.json "./${run%:*}" pixels 2>log
  expect_match log "$pictures.${run#*:}" 0 1
done
TEGU_STATS=stats ./device 1 small.ppm
(($(statistic stats bytes_to_host) < 2 * 33 * 34 * 4)) || fail "more than the image was fetched"

./cpu 1 a.ppm
PATH=/nowhere ./cpu 4 lost.mp4 2>log
expect_text log "cannot run ffmpeg"
expect_equal "$(stat -c %s lost.mp4.ppm)" $((4 * $(stat -c %s a.ppm)))

ln -s /dev/full full.png
expect_failure "cannot write full.png: No space left on device" ./cpu 3 full.png
expect_text failure "the run went on"
expect_text failure "3 outputs failed"
expect_failure "cannot write missing/a.png: No such file or directory" ./cpu 1 missing/a.png
expect_failure "cannot write missing/a.mp4" ./cpu 1 missing/a.mp4
expect_failure "cannot write the standard output: Broken pipe" bash -o pipefail -c './cpu stream | true'
expect_failure "output_ppm: cannot sample 0 by" ./cpu empty
