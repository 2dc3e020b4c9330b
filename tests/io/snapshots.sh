# dump and restore: the format, precisions, streams, trees, bad files and failed writes.
needs python3
programs=$HERE/programs
compile "$programs/write-dump.c" write-dump -grid=hip/multigrid -DDOUBLE_PRECISION
compile "$programs/read-dump.c" read-dump -grid=hip/multigrid
./write-dump
cmp written.dump "$programs/box-3x2.dump"
./read-dump "$programs/box-3x2.dump" 2>log
expect_match log "$programs/read-dump.expected" 1e-4 1e-4

compile "$programs/snapshots.c" cpu -grid=multigrid
compile "$programs/snapshots.c" single -grid=hip/multigrid
compile "$programs/snapshots.c" solid -grid=multigrid3D
compile "$programs/snapshots.c" flat -grid=cartesian

restores() {
  "${@:2}" 2>log
  expect_text log "$1"
}
exact="L0 2 t 1.25 i 7 fields 3 error 0.0000 inner 0.0000 others 0"
./cpu write good.dump 32
./single write single.dump 32
cmp good.dump single.dump # these values are exact in single precision
restores "N 32 $exact" ./single read good.dump
restores "N 32 $exact" ./flat read good.dump
restores "fields 4 error 0.0000" ./cpu all good.dump
./cpu write - 8 | restores "N 8 $exact" ./cpu read -
./solid write solid.dump 8
restores "N 8 $exact" ./solid read solid.dump
./flat write flat.dump 12
restores "N 12 $exact" ./cpu read flat.dump
./cpu sparse sparse.dump 32
expect_text good.dump nothing
expect_no_text sparse.dump nothing
restores "N 32 $exact" ./cpu read sparse.dump
status=0
./cpu read absent.dump || status=$?
expect_equal $status 3

# Bilinear prolongation is exact for these fields, away from the mirrored sides.
python3 "$programs/snapshots.py"
for program in cpu single; do
  restores "N 32 L0 2 t 0.5 i 3" "./$program" read tree.dump
  expect_text log "inner 0.0000 others 0"
done
compile "$programs/snapshots.c" uniform -grid=quadtree -uniform=6
restores "N 64 L0 2 t 1.25" ./uniform read good.dump
expect_text log "inner 0.0000 others 0"
./cpu write fine.dump 128
expect_failure "compile with -uniform=7" ./uniform read fine.dump

while read -r name cause; do
  expect_failure "restore: cannot use $name.dump: " ./cpu read "$name.dump"
  expect_text failure "$cause"
done <<'END'
solid it is 3D and this program is 2D
deep its finest level, 28, is too large
empty cut short
cut cut short
long goes on after its last cell
text not a snapshot
swapped other byte order
fields counts 1099511627776 fields
depth depth 99
roots cut short
name name of field 0
time time nan
flags unknown flags
count miscounts
END

# A limit on the size of files stands for a full disk.
cp good.dump kept.dump
expect_failure "dump: cannot write kept.dump: File too large" \
  bash -c 'ulimit -f 20; exec ./cpu write kept.dump 64'
cmp good.dump kept.dump
[[ ! -e kept.dump~ ]] || fail "the draft was left on a full disk"
expect_failure "dump: cannot write missing/dump: No such file" ./cpu write missing/dump 8

# The draft is a pipe here, so the program is killed for certain in the middle of writing.
mkfifo kept.dump~
./cpu write kept.dump 256 &
exec 3<kept.dump~
head -c 1000 <&3 >/dev/null
kill -KILL $!
wait $! || true
cmp good.dump kept.dump
