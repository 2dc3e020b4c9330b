# A thousand random programs on random, changing meshes. SEEDS=N runs fewer.
# timeout: 3600
UP=..
source "$HERE/../random.bash"
count=${SEEDS:-1000}
compare_seeds quadtree 1 $((count * 7 / 10)) -O1
compare_seeds octree $((count * 7 / 10 + 1)) $((count * 8 / 10)) -O1
compare_seeds bitree $((count * 8 / 10 + 1)) "$count" -O1
