# scripts/setup asks apt-get for what is missing, and for nothing else.

mkdir stubs
cat >stubs/apt-get <<'STUB'
#!/bin/sh
echo "$@" >>calls
case "$*" in *libpng-dev*) [ -e offline ] || rm broken/png.h ;; esac
STUB
printf '#!/bin/sh\nexec "$@"\n' >stubs/sudo
chmod +x stubs/*
PATH=$PWD/stubs:$PATH

touch calls
"$ROOT/scripts/setup"
expect_equal "$(<calls)" ''

mkdir broken
export CPPFLAGS=-Ibroken
echo '#error' >broken/png.h
"$ROOT/scripts/setup"
expect_equal "$(sed -n 's/.*--no-install-recommends //p' calls)" libpng-dev

echo '#error' >broken/png.h
touch offline
expect_failure 'Tegu needs what Debian calls libpng-dev' "$ROOT/scripts/setup"
