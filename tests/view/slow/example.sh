# The adaptive example keeps its volume while the heavy fluid sinks, and draws its picture.
compile "$ROOT/examples/overturn.c" overturn
./overturn 4 >out 2>log
last=$(grep '^t =' log | tail -n 1)
[[ $last =~ ^'t =   2, volume = 0.500, height = 0.'(1|2[0-4]) ]] || fail "$last"
expect_equal "$(head -c 4 overturn.png | tail -c 3)" PNG
