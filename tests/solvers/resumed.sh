# Compressible, level-set and viscoelastic flows that are restored end with the bits of unbroken ones.
# slow: 3 s
for compressible in 0 1; do
  mkdir "$compressible" && cd "$compressible"
  compile "$HERE/data/resumed.c" resumed -DCOMPRESSIBLE="$compressible"
  ./resumed
  mv final unbroken
  mv middle restart
  ./resumed
  cmp final unbroken || fail "with COMPRESSIBLE=$compressible the restored run ends in another state"
  cd ..
done
