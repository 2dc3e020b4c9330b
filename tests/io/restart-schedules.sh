# Wherever in a step a snapshot is taken, the restored run fires the events that the unbroken one
# fired after it, at the same steps and times.
compile "$HERE/programs/schedules.c" schedules

after() { sed "1,/^$1\$/d" "$2"; }
./schedules 2>unbroken
while read -r where step _; do
  [[ $step -le 14 || $where != early && $where != step && $where != older && $where != newer ]] ||
    continue
  [[ "$where $step" != "early 0" && $where != farewell ]] || continue
  rm -f restart
  ./schedules "$where" "$step" 2>first
  mv saved restart
  ./schedules 2>second
  diff <(after saved first) <(after restored second) || fail "after a snapshot in $where at step $step"
done <unbroken
expect_text second "farewell"

# The snapshot of an `end` event goes on to a later end, and a new interval starts from zero.
rm restart
last=$(awk '$1 == "farewell" { print $2 }' unbroken)
./schedules farewell "$last" 2>first
mv saved restart
FINISH=4 INTERVAL=0.5 ./schedules 2>second
expect_equal "$(after restored second | awk '$1 == "timed" || $1 == "stop" { print $1, $3 }' | xargs)" \
  "timed 3.5 timed 4 stop 4"
expect_equal "$(after restored second | head -n 1 | cut -d ' ' -f 1,2)" "early $((last + 1))"

# Without its appendix a snapshot is one of Basilisk's, or of the first release.
without_appendix() {
  head -c "$(grep -aob TeguRun1 "$1" | cut -d : -f 1)" "$1" >restart
}
rm restart
./schedules steps 9 2>first
without_appendix saved
./schedules 2>second
diff <(after saved first | grep '^step ') <(after restored second | grep '^step ')
rm restart
./schedules step 1 2>first
without_appendix saved
./schedules 2>second
expect_no_text second "e+30"
expect_text second "stop"

head -c -20 saved >restart
expect_failure "after the last cell, is cut short" ./schedules
