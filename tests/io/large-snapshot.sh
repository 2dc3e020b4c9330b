# A snapshot of more than 2^32 bytes, written on three ranks and read on two.
# slow: it writes 4.7 GB
trap 'rm -f large.dump*' EXIT
compile_mpi "$HERE/programs/snapshots.c" snapshots -O2 -grid=hip/multigrid
on_ranks 3 ./snapshots write large.dump 8192
(($(stat -c %s large.dump) > 1 << 32)) || fail "the snapshot is too small to test anything"
on_ranks 2 ./snapshots read large.dump 2>log
expect_text log "N 8192 L0 2 t 1.25 i 7 fields 3 error 0.0000 inner 0.0000 others 0"
