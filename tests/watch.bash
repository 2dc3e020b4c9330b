# watch.bash TOOL FOLDER PROGRAM ARGUMENT...: one run under compute-sanitizer, with its log in FOLDER.
log=$2/sanitizer.$$
options=(--tool "$1" --require-cuda-init no --max-connections 200 --log-file "${log//%/%%}"
  --target-processes application-only) # not the compilers that it starts
[[ $1 != memcheck ]] || options+=(--padding 256)

: >"$log" # so that a checker that writes none is noticed
TEGU_SLABS=0 compute-sanitizer "${options[@]}" "${@:3}"
status=$?

# The checker gives 0 for a program that ends before it reaches the GPU, whatever its status was.
grep -q 'terminated before first instrumented' "$log" || exit $status
exec "${@:3}" >/dev/null 2>&1
