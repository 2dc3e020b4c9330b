# Each kind of kernel, in double precision.
source "$HERE/../common.bash"
check_kinds -DDOUBLE_PRECISION
