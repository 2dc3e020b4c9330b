# A flow that is stopped and restored ends with the bits of the unbroken one.
grid=${GRID:-multigrid}
compile "$HERE/programs/exact.c" exact -grid="$grid"
mkdir unbroken
(cd unbroken && ../exact 2>log)
# The solver's records come after the fields. They hold sums, whose order a tree on a device may change.
compared=()
[[ $grid != hip/*tree ]] || compared=(-n "$(grep -aob 'mgp\.i' unbroken/final | cut -d : -f 1)")
for snapshot in at-start before after; do
  cp "unbroken/$snapshot" restart
  ./exact 2>&1 >out | grep -v '^tegu:' >resumed
  diff <(tail -n "$(wc -l <resumed)" unbroken/log) resumed
  cmp "${compared[@]}" final unbroken/final || fail "the run from '$snapshot' ends in another state"
done

# A program that changes the velocity after restore() gets face velocities to match.
cp unbroken/before restart
STIR=1 ./exact 2>&1 >out | grep -v '^tegu:' >stirred
largest=$(printf '%.0f' "$(head -n 1 stirred | cut -d ' ' -f 6)")
expect_equal "$largest" 10
