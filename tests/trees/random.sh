# Random programs on random, changing meshes. slow/random.sh has many more.
source "$HERE/random.bash"
compare_seeds quadtree 1 5
