# A signal to one rank stops a tree that adapts, and it goes on from its snapshot on other ranks.
source "$HERE/common.bash"
compile_mpi "$HERE/stopping.c" program -grid=quadtree -DADAPTIVE
on_ranks 1 ./program 2>unbroken
SIGNAL=$(kill -l USR1) on_ranks 4 ./program 2>log
expect_text log "SIGUSR1 arrived, so the run stops at step 6"
on_ranks 3 ./program 2>log
expect_no_text log "step 5"
expect_text log "$(grep result unbroken)"
