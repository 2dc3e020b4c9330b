# An installed tree works after it is moved, holds no path of the build, and uninstalls cleanly.

tegu_make() { make -s -C "$ROOT" BUILD="${BUILD#"$ROOT/"}" -o all "$@"; }

tegu_make install DESTDIR="$PWD/stage" PREFIX=/opt/tegu
prefix="$PWD/moved here"
mv stage/opt/tegu "$prefix"
expect_equal "$(find "$prefix" -type l -lname '/*' -o -xtype l -o ! -perm -o=r)" ''

PATH=$prefix/bin:/usr/bin:/bin
tegu new demo
expect_failure 'File exists' tegu new demo
expect_failure 'make target' tegu new 'a:b'
make -C demo demo.hip.tst
expect_text demo/demo.hip/log 't = 0.5  volume = 0.11571'
[[ -s demo/demo.hip/depth.png ]]
expect_equal "$(grep -F "$ROOT" demo/demo.hip/.headers.d | grep -vF 'moved\ here' || true)" ''

if command -v pkg-config >/dev/null; then
  mv "$prefix" again && prefix=$PWD/again
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
  expect_equal "tegu $(pkg-config --modversion tegu)" "$("$prefix/bin/tegu" --version)"
  echo 'int main() { init_grid (4); return N != 4; }' >small.c
  "$(pkg-config --variable=qcc tegu)" -c small.c
  eval "cc small.o -o small $TEST_SANITIZE $(pkg-config --libs tegu)"
  ./small
fi

touch "$prefix/bin/other"
tegu_make uninstall PREFIX="$prefix"
expect_equal "$(find "$prefix" ! -type d)" "$prefix/bin/other"

echo theirs >"$prefix/bin/qcc"
expect_failure "is not Tegu's" tegu_make install PREFIX="$prefix"
expect_equal "$(<"$prefix/bin/qcc")" theirs

# Another tool's BUILD variable does not move the build, or what `make clean` removes.
expect_equal "$(MAKEFLAGS= BUILD=$PWD/foreign make -n --no-print-directory -C "$ROOT" clean)" "rm -rf build"
