# A program whose loops come in ever new orders stops growing, and still gets the right values.
source "$HERE/common.bash"
compile "$HERE/programs/growth.c" growth -grid=hip/multigrid -DDOUBLE_PRECISION

# Each half of the run makes 11 MiB of plans, which is more than are kept.
./growth 4 60000 >grown 2>fused
expect_at_most "$(<grown)" 1024 "kibibytes gained in the second half"
TEGU_FUSE=0 ./growth 4 60000 >/dev/null 2>plain
expect_match fused plain
