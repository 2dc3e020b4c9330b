# A restored run gives its particles the bits of the unbroken run, whether the program names a set
# before restore() or after it. A damaged set, or one with other values, is refused.
compile "$HERE/swirl.c" swirl -grid=multigrid
./swirl >out 2>whole
expect_text whole 'tracers 500 0 124750 '
expect_no_text whole 'dust 300 0 '
cp middle restart
./swirl >out 2>resumed
expect_text out '20 steps'
cmp whole resumed

mv middle sound
at=$(grep -abo dust sound | head -1 | cut -d: -f1)
printf '\x01' | dd of=restart bs=1 seek=$((at + 4 + 8)) conv=notrunc status=none
expect_failure 'its particles are damaged' ./swirl

cp sound restart
sed 's/define PARTICLE_VALUES 1/define PARTICLE_VALUES 2/' "$HERE/swirl.c" >other.c
compile other.c other -grid=multigrid
expect_failure PARTICLE_VALUES ./other
