# timeout: 7200
source "$HERE/../common.bash"
for name in vortices swarm wake; do
  check_tree $name octree 3 $([[ $name == wake ]] && echo 6 || echo 5) -2 -O1
done
