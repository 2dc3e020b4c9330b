# Runs every command and program of the README and the first-program page, and follows every link.
# timeout: 600

# A copy of the checkout with its build, a home of its own, and an apt-get that installs nothing.
mkdir -p copy/build home stubs
tar -C "$ROOT" -c --exclude=./build --exclude=./.git --exclude=./.scratch --exclude='*.tst' \
  --format=posix . | tar -C copy -x
cp -a "$BUILD"/{bin,lib,obj} copy/build
rm copy/build/lib/tegu/.links # they are relative, and another build may lie deeper
printf '#!/bin/sh\n' | tee stubs/apt-get >stubs/sudo
chmod +x stubs/*
export HOME=$PWD/home PATH=$PWD/stubs:${PATH#"$BUILD/bin:"} TESTFLAGS=cli/compare
unset BUILD

# A C block is saved under the name that the text before it gives. A text block must be printed.
awk '
  /^```/ && !kind { kind = substr($0, 4); if (kind == "c") print "cat >" name " <<\"PROGRAM\""; next }
  /^```/ { if (kind == "c") print "PROGRAM"; kind = ""; next }
  kind == "sh" { sub(/ +# .*/, ""); print $0 " || exit" }
  kind == "c"
  kind == "text" { print >"promised" }
  !kind && match($0, /`[a-z]+\.c`:$/) { name = substr($0, RSTART + 1, RLENGTH - 3) }
' copy/README.md copy/docs/first-program.md >commands.bash
(cd copy && bash ../commands.bash) >printed 2>&1 || fail "$(tail -n 25 printed)"

while IFS= read -r line; do expect_text printed "$line"; done <promised
expect_text printed '1 passed, 0 failed'
ls copy/examples/dam.hip/*.png copy/demo/demo.hip/depth.png copy/plate/heat.hip/{T.png,pass}

cd "$ROOT"
for page in README.md docs/*.md tests/README.md; do
  for link in $(grep -oE '\]\([^):#]+[)#]' "$page" | sed 's/^..//; s/.$//'); do
    [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link, which does not exist"
  done
done
