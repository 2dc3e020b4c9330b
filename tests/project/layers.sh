# Folders include only what they may, and the check of that finds each kind of violation.
check=$ROOT/scripts/check-layers
"$check"

mkdir -p base ir cache ast/tree gpu/{plan,render} grid/{io,ranks} include solvers
touch cache/entry.h gpu/engine.h grid/{stopping.h,ranks/world.h} include/utils.h
echo '#include "gpu/engine.h"' >gpu/plan/plan.h
echo '#include "gpu/plan/plan.h"' >gpu/render/render.h
echo '#include "grid/ranks/world.h"' >grid/io/io.h
"$check" .

# plant FILE LINE MESSAGE
plant() {
  echo "$2" >"$1"
  expect_failure "$3" "$check" .
  rm "$1"
}

plant base/planted.h '#include "cache/entry.h"' 'base/planted.h:1: error: base/ may not include cache/entry.h'
plant ast/tree/planted.c '# include <gpu/engine.h>' 'ast/ may not include gpu/engine.h'
plant gpu/plan/planted.c '#include "../../grid/stopping.h"' 'gpu/ may not include grid/stopping.h'
plant grid/planted.c '#include "gpu/plan/plan.h"' 'grid/ may not include gpu/plan/plan.h'
plant grid/io/planted.h '#include "utils.h"' 'grid/ may not include include/utils.h'
plant solvers/planted.h '#include "gpu/engine.h"' 'solvers/ may not include gpu/engine.h'
plant gpu/plan/planted.c '#include "gpu/render/render.h"' 'in a circle'
expect_text failure gpu/render
plant gpu/planted.h '#include "gpu/plan/plan.h"' 'in a circle'
plant grid/ranks/planted.c '#include "grid/io/io.h"' 'in a circle'
