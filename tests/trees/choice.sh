# Which grid a program gets.

# gets GRID PROGRAM_TEXT FLAGS...: the notices stay in `messages`.
gets() {
  printf '%b\nconst char * chosen = GRIDNAME;\n' "$2" >p.c
  qcc -source "${@:3}" p.c -c 2>messages || fail "$(<messages)"
  expect_equal "$(sed -n 's/.*chosen = \([^;]*\);.*/\1/p' _p.c | tr -d '"' | xargs)" "$1"
}

adapts='int main() { init_grid (4); refine (level < 3); }'
gets Quadtree "$adapts"
expect_no_text messages 'adaptive tree'
gets 'Quadtree (GPU)' "$adapts" -grid=hip/
gets 'Octree (GPU)' "#include \"grid/octree.h\"\n$adapts" -grid=hip/
gets Octree "$adapts" -grid=3D
gets Quadtree "#include \"grid/tree.h\"\n$adapts"
gets Multigrid "$adapts" -uniform=3

guarded='int main() {\n#if TREE\nrefine (level < 3);\n#endif\n}'
gets 'Quadtree (GPU)' "$guarded" -grid=hip/
expect_text messages '-grid=hip/multigrid runs it on a uniform grid'
gets Multigrid "#include \"grid/multigrid.h\"\n$guarded"

# Words that change no mesh.
gets Multigrid '#include "grid/quadtree.h"\nint main() { puts ("refine (x)"); } // mask (x)'
gets 'Multigrid 3D' 'int main() {}' -grid=3D
gets Multigrid 'double mask (double x) { return x; }\nint main() { return mask (0.); }'
gets Multigrid 'int main() {\n#if 0\nrefine (level < 3);\n#endif\n}'
gets 'Cartesian (GPU)' '#include "grid/cartesian.h"\nint main() {}' -grid=hip/

gets Quadtree '#include "utils.h"\nint main() { restore ("dump"); }'
gets Multigrid '#include "run.h"\nint main() { restore ("dump"); run(); }'
