# From the archive and from a clone: install, delete the build tree, and run a new project.
# needs: git

git -C "$ROOT" rev-parse HEAD >/dev/null 2>&1 || skip "needs a git checkout"
git clone -q "file://$ROOT" clone
make -s -C clone dist
tar -xzf clone/tegu-*.tar.gz
for tree in clone tegu-*/; do
  make -s -C "$tree" -j"$(nproc)" install PREFIX="$PWD/prefix" >/dev/null
  rm -rf "$tree"
  PATH=$PWD/prefix/bin:/usr/bin:/bin bash -c 'tegu new demo && make -C demo demo.hip.tst'
  expect_text demo/demo.hip/log 't = 0.5  volume = 0.11571'
  rm -rf prefix demo
done
