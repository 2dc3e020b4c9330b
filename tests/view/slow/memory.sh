# Memory stays flat over a thousand frames.
compile "$HERE/../programs/film.c" film -grid=hip/multigrid3D
{ read -r early && read -r late; } < <(ASAN_OPTIONS=quarantine_size_mb=0 ./film 16 1000)
((late - early < 2048)) || fail "from $early KiB to $late KiB"
