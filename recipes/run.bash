# run.bash TARGET SOURCE [INPUT...]: the recipe of Makefile.defs for prog.tst and its variants.
#
# It compiles SOURCE, runs it in the folder named as TARGET without its suffix, and compares the log
# with its reference. TARGET then holds a digest of all that went into the run.
set -uo pipefail
source "${BASH_SOURCE[0]%/*}/compare.bash"

target=$1 source=$2 inputs=("${@:3}")
folder=${target%.*}
program=${folder##*/}
[[ $program =~ ^(c?log|c?out|pass|fail|warn)$ ]] && program+=.exe
# A .ctst shares its folder with the .tst.
prefix=
[[ $target == *.ctst ]] && prefix=c
log=${prefix}log out=${prefix}out

fail() {
  echo "$target: $1" | tee -a "$folder/fail" >&2
  exit 1
}

first_file() {
  local name
  for name; do
    [[ -f $name ]] && echo "$name" && return
  done
}

# With the quoting that make's own recipes have.
split_words() {
  eval "words=($1)" || fail "cannot split '$1' into words"
}

choose_command() {
  local grid=
  case $folder in
    *.3D.hip | *.3D.cuda | *.3D.gpu) grid=${folder##*.}/3D ;;
    *.hip | *.cuda | *.gpu) grid=${folder##*.}/ ;;
    *.3D | *.3D_*) grid=3D ;;
    *) [[ $prefix ]] && grid=multigrid ;;
  esac
  split_words "$CFLAGS"
  [[ " ${words[*]}" == *" -O"* ]] || words=(-O2 "${words[@]}")
  compiler=("$QCC" -autolink ${grid:+"-grid=$grid"} ${SOLVERS:+"-solvers=${SOLVERS/#\~\//$HOME/}"}
    ${MORE_SOLVERS:+"-more-solvers=${MORE_SOLVERS/#\~\//$HOME/}"} "${words[@]}")
  split_words "$LIBS"
  libraries=("${words[@]}" -lm)
  if [[ -z $EXEC && "$CC99 $CFLAGS" =~ -D_MPI=([1-9][0-9]*) ]]; then
    EXEC="mpirun -np ${BASH_REMATCH[1]}"
    # Open MPI otherwise refuses more ranks than cores, and the root user of a container.
    export OMPI_MCA_rmaps_base_oversubscribe=${OMPI_MCA_rmaps_base_oversubscribe:-1}
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  fi
  split_words "$EXEC"
  launcher=("${words[@]}")
}

# The variant's own files come before the program's. 2D and 3D never share a reference.
choose_reference() {
  local plain=$folder
  case $folder in *.hip | *.cuda | *.gpu) plain=${folder%.*} ;; esac
  local names=("$folder")
  [[ $plain != "$folder" ]] && names+=("$plain.hip" "$plain")
  reference=$(first_file "$folder.${prefix}ref" "${names[@]/%/.ref}")
  tolerances=$(first_file "${names[@]/%/.tol}" "${plain%.3D}.tol")
}

digest() {
  local headers name home
  "${compiler[@]}" -MD -o "$folder/.headers.d" "$source" || return
  # shellcheck disable=SC2162 # the backslashes are make's escapes
  read -d '' -a headers <"$folder/.headers.d"
  home=$(dirname "$(realpath "$QCC")")/..
  {
    printf '%s\n' "$CC99" "${compiler[@]}" "${libraries[@]}" "${launcher[@]}"
    env | grep '^TEGU_' | sort
    for name in "${headers[@]:1}"; do cat -- "${name//\$\$/\$}"; done
    cat -- /dev/null ${reference:+"$reference"} ${tolerances:+"$tolerances"}
    stat -L -c '%n %s %y' -- "$QCC" "$home"/lib/tegu/libtegu* "${inputs[@]}" "${libraries[@]}" \
      2>/dev/null
    true
  } | md5sum
}

compile() {
  local command=("${compiler[@]}" -o "$folder/$program" "$source" "${libraries[@]}")
  echo "qcc ${command[*]:1}"
  "${command[@]}" 2>"$folder/warn"
  local status=$?
  cat "$folder/warn" >&2
  ((status == 0)) || { mv "$folder/warn" "$folder/fail" && fail "compiling failed"; }
  [[ -s $folder/warn ]] || rm -f "$folder/warn"
}

run() {
  echo "[$target]"
  (
    cd "$folder" || exit
    [[ -t 1 ]] && export TEGU_PROGRESS=${TEGU_PROGRESS:-1}
    exec "${launcher[@]}" "./$program" >"$out" 2>"$log"
  )
  local status=$?
  if ((status != 0)); then
    tail -n 20 "$folder/$log" | tee "$folder/fail" >&2
    ((status > 128 && status < 160)) && fail "the program was ended by SIG$(kill -l $status)"
    fail "the program ended with status $status"
  fi
  grep -a '^tegu:' "$folder/$log" | head -n 20 >&2
}

if [[ -e $folder && ! -d $folder ]]; then
  echo "$target: the run needs a folder named $folder; remove or rename that file" >&2
  exit 1
fi
mkdir -p -- "$folder" || exit 1
choose_command
if [[ $target == *.s ]]; then
  compile
  exit
fi
choose_reference
state=$(digest 2>/dev/null) || state=unknown
if [[ -f $target && -f $folder/$log && $state == "$(<"$target")" && $state != unknown ]]; then
  echo "$target is up to date."
  exit 0
fi
rm -f -- "$target" "$folder"/{pass,fail}
compile
run
if [[ $reference ]]; then
  compare_logs "$folder/$log" "$reference" ${tolerances:+"$tolerances"} | tee "$folder/fail" >&2 ||
    fail "the comparison with $reference${tolerances:+ within $tolerances} failed"
  rm -f "$folder/fail"
fi
touch "$folder/pass"
echo "$state" >"$target"
