# The parts stay equal while a ball crosses the domain, and shrink as ranks are added.
source "$HERE/../common.bash"
compile_mpi "$HERE/../blob.c" blob -grid=quadtree -O1
check_balance 8 9 200

compile_mpi "$HERE/../blob.c" blob -grid=hip/quadtree
TEGU_HOST_CC='cc -O1' check_balance "2 4 8" 13 2
most_bytes() {
  for file in "stats-$1"*; do statistic "$file" peak_bytes; done | sort -n | tail -n 1
}
for ranks in 2 4 8; do
  (($(most_bytes $ranks) * 10 < $(most_bytes $((ranks / 2))) * 8)) ||
    fail "a rank of $ranks holds $(most_bytes $ranks) bytes, and one of half as many $(most_bytes $((ranks / 2)))"
done
