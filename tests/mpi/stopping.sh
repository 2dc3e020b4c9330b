# Signals and time limits end a run between two steps, and it goes on from its snapshot.
source "$HERE/common.bash"
compile "$HERE/stopping.c" alone
./alone 2>unbroken
result=$(grep result unbroken)

SIGNAL=$(kill -l TERM) ./alone 2>log
expect_text log "SIGTERM arrived, so the run stops at step 6, t = 1.5"
expect_no_text log "ends at"
./alone 2>log
expect_text log "$result"
expect_text log "step 6"

# Snapshots from before and after the `last` events of a step lose no step and repeat none.
for snapshot in checkpoint after; do
  mv $snapshot restart
  ./alone 2>log
  expect_text log "$result"
  expect_no_text log "step 8"
  rm restart
done

compile "$HERE/stopping.c" unprepared -DUNPREPARED
status=0
SIGNAL=$(kill -l TERM) ./unprepared 2>log || status=$?
expect_equal $status 143

# A file that the run did not write is kept, even the snapshot that it started from.
mv restart restart.old-1
echo precious >precious
cp precious restart
UNRESTORED=1 SIGNAL=$(kill -l TERM) ./alone 2>log
expect_text log "did not write the file 'restart', which is kept as 'restart.old-2'"
cmp precious restart.old-2
rm restart*
UNRESTORED=1 OWN_SNAPSHOT=1 SIGNAL=$(kill -l TERM) ./alone 2>log
expect_equal "$(echo restart*)" restart
rm restart

./alone first --maxruntime 0:4:59 second 2>log
expect_text log "2 arguments, the last second"
expect_text log "the time limit is near, so the run stops at step 1"
expect_text log "ends at step 1"
rm restart
./alone -m 24:00:00 2>log
expect_text log "$result"
[[ ! -e restart ]] || fail "a run with time to spare left a snapshot"
for time in 1:2:3:4 soon 1: -5 ''; do
  expect_failure "-m takes a time as H:M:S" ./alone -m "$time"
done
expect_failure "--maxruntime takes a time" ./alone --maxruntime

compile_mpi "$HERE/stopping.c" together -grid=hip/multigrid -DDOUBLE_PRECISION
SIGNAL=$(kill -l USR1) on_ranks 4 ./together 2>log
expect_text log "SIGUSR1 arrived, so the run stops at step 6"
on_ranks 3 ./together 2>log
expect_text log "$result"
