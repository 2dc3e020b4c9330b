# Each kind of kernel, in single precision.
source "$HERE/../common.bash"
check_kinds
