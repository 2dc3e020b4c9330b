# Terrain databases: heights against the function that was sampled, text as people save it, and
# damaged files.
export HOME=$PWD
awk 'BEGIN { for (i = 0; i <= 120; i++) for (j = 0; j <= 120; j++)
  printf "%.2f %.2f %.6f\n", i / 100 - 0.1, j / 100 - 0.1, sin(3 * (i / 100 - 0.1)) * (j / 100 - 0.1) }' >all.xyz
tegu xyz2kdt -v 'all land' <all.xyz 2>said
expect_text said '14641 samples'
awk '$1 < 0.495' all.xyz | tegu xyz2kdt west
awk '$1 > 0.495' all.xyz | xyz2kdt -p 1024 east

for grid in multigrid cartesian quadtree hip/quadtree hip/multigrid; do
  compile "$HERE/programs/terrain.c" terrain -grid=$grid -Wall -Wextra -Werror -lkdt
  ./terrain '~/all land' 2>log >out
  expect_match log "$HERE/programs/terrain.expected"
  ./terrain west east 2>log >out
  expect_match log "$HERE/programs/terrain.expected"
done

head -n 500 all.xyz >some.xyz
tegu xyz2kdt plain <some.xyz
same_as_plain() {
  tegu xyz2kdt other
  for suffix in kdt sum pts; do cmp plain.$suffix other.$suffix || fail "$1 changes the database"; done
}
{ printf '\xef\xbb\xbf'; sed 's/$/\r/' some.xyz; } | same_as_plain 'a byte-order mark and CRLF'
tr '\n' '\r' <some.xyz | same_as_plain CR
{ echo 'x,y,z'; tr ' ' , <some.xyz; echo ,,; } | same_as_plain 'commas and a title'
tr ' .' ';,' <some.xyz | same_as_plain 'semicolons and decimal commas'
{ echo '# survey'; tac some.xyz; printf '0 0 NaN'; } | same_as_plain 'another order, a comment and a gap'

expect_failure "line 3: expected x, y and z" tegu xyz2kdt plain <<<$'0 0 1\n1 1 2\n1 0'
expect_failure "line 2: expected x, y and z" tegu xyz2kdt plain <<<$'0 0 1\n1 inf 2'
expect_failure "line 1: expected x, y and z, in that order" tegu xyz2kdt plain <<<$'lat,lon,depth\n1,1,2'
expect_failure "line 1: expected x, y and z" tegu xyz2kdt plain <<<$'n/a 0 1\n1 1 2'
expect_failure "has no line of x, y and z" tegu xyz2kdt plain </dev/null
expect_failure "cover no area" tegu xyz2kdt plain <<<'1 1 1'
expect_failure "cannot write nowhere/plain.kdt" tegu xyz2kdt nowhere/plain <some.xyz
expect_failure "usage: tegu xyz2kdt" tegu xyz2kdt -p 10 plain </dev/null
cmp plain.pts other.pts || fail "a failure spoils the older database"

damaged() { for suffix in kdt sum pts; do cp "all land.$suffix" bad.$suffix; done; }
overwrite() { printf '\xff\xff\xff\xff\xff\xff\xff\xff' | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }
expect_failure "cannot read missing.kdt: No such file" ./terrain missing
damaged && truncate -s 1000 bad.pts
expect_failure "bad.pts, byte 1000: the file ends too soon" ./terrain bad
damaged && overwrite bad.kdt 32
expect_failure "bad.kdt, byte 32: it is not a terrain database" ./terrain bad
damaged && overwrite bad.kdt 72
expect_failure "bad.kdt, byte 40: a node is damaged" ./terrain bad
