#!/usr/bin/env bash
# own-pass.sh ASSAY LLVM_BIN PLUGIN tests a compiler in the ways that
# docs/own-pass.md gives: as plugins, as a tool, and through its lit tests.
set -Eeuo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2; cat log >&2' ERR
cd "$work"
ulimit -c 0
mkdir bin test
ln -s "$1" bin/assay
ln -s "$3" MyDialect.so
ln -s "$3" MyPasses.so
export PATH=$work/bin:$2:$PATH

# gives STATUS ARGS... runs assay, with its output in `log`.
gives() {
  local status=0
  assay "${@:2}" >log 2>&1 || status=$?
  ((status == $1))
}

# tool NAME writes a script from standard input. `starts` counts its runs.
tool() {
  { printf '#!/bin/sh\necho >>starts\n' && cat; } >"bin/$1"
  chmod +x "bin/$1"
  : >starts
}

echo "Plugins"
plugins=(--load-dialect-plugin ./MyDialect.so --load-pass-plugin ./MyPasses.so)
gives 0 fuzz --load-pass-plugin ./MyPasses.so --pipeline 'my-pass{level=2}' --cases 50 --jobs 1

echo "A dialect without semantics"
cat >test/fusion.mlir <<'EOF'
// RUN: my-opt %s --my-fusion | FileCheck %s
func.func @f(%x: i32) -> i32 {
  %a = "my.twice"(%x) : (i32) -> i32
  %b = "my.twice"(%a) : (i32) -> i32
  return %b : i32
}
EOF
gives 3 check test/ "${plugins[@]}"
grep -q 'unsupported: my.twice' log
lowered=("${plugins[@]}" --lower-with convert-my-to-arith)
gives 0 check test/ "${lowered[@]}" --pipeline my-pass
gives 1 check test/ "${lowered[@]}"
gives 1 fuzz --seeds test/ "${lowered[@]}" --pipeline my-fusion --stop-at-first --jobs 1 --out fused
finding=$(echo fused/findings/my-fusion-wrong-result-*.mlir)
gives 1 replay "$finding" "${plugins[@]}"

echo "Shards agree that a known finding is fixed"
mkdir known
sed 's/my-fusion/my-pass/' "$finding" >known/old.mlir
for i in 1 2; do
  gives 0 fuzz --seeds test/ "${lowered[@]}" --pipeline my-pass --known known --cases 8 --jobs 1 \
    --shard "$i/2" --out "shard-$i"
done
gives 0 merge shard-1 shard-2 --out merged
grep -q '^fixed: known/old.mlir' log

echo "A report with their dialect"
gives 3 export "$finding" "${plugins[@]}"
tool my-opt <<'EOF'
exec mlir-opt --load-dialect-plugin=./MyDialect.so --load-pass-plugin=./MyPasses.so "$@"
EOF
gives 0 export "$finding" "${plugins[@]}" --mlir-opt my-opt --out report.md
grep -q "^  my-opt --pass-pipeline='builtin.module(convert-my-to-arith," report.md

echo "The pipeline of a lit test"
runs() {
  printf '// RUN: %s\n' "${@:2}" >run.mlir
  echo 'func.func @f() { return }' >>run.mlir
  gives "$1" check run.mlir
}
runs 3 'my-opt %s --their-pass --cse | FileCheck %s'
grep -q "unknown pass 'their-pass'" log
runs 0 'my-opt %s --their-pass' 'my-opt %s -O3 -cse -verify-diagnostics -o %t'
runs 0 'my-opt %s -cse -split-input-file 2>&1| FileCheck %s --check-prefix=A'
runs 3 'my-opt %s -cse >%t && my-opt %s --their-pass'
runs 3 'my-opt %s -cse | my-opt --their-pass'

echo "Large seeds are run now and then"
echo 'func.func @f(%m: memref<65536xi8>) -> memref<65536xi8> { return %m : memref<65536xi8> }' >large.mlir
gives 0 fuzz --seeds large.mlir --pipeline cse --cases 20 --jobs 1
grep -q 'a large mutant' log

echo "A tool gets batches if it takes them"
seeds=(--seeds test/fusion.mlir --jobs 1 "${lowered[@]}")
: >starts
gives 0 fuzz "${seeds[@]}" --opt 'my-opt --cse' --cases 96
(($(wc -l <starts) < 10))
tool old-opt <<'EOF'
[ $# = 0 ] && exec cat
EOF
gives 0 fuzz "${seeds[@]}" --opt old-opt --cases 96
(($(wc -l <starts) > 96))

echo "A batch's crash is blamed on its one case"
mkdir many
for i in {1..48}; do echo "func.func @f$i() { return }" >"many/$i.mlir"; done
tool frail-opt <<'EOF'
module=$(cat)
case $module in *@f17*) kill -SEGV $$ ;; esac
printf '%s\n' "$module"
EOF
gives 1 fuzz --seeds many --opt frail-opt --cases 48 --jobs 1 --out frail
grep -Eq '^frail-opt +48 +47 ' log
grep -q @f17 frail/findings/tool-crash-*.mlir
(($(wc -l <starts) < 48))

echo "A tool that hangs does not outlive Assay"
tool stuck-opt <<'EOF'
grep -q @f || exit 0
exec flock held sleep 100
EOF
assay check many/1.mlir --opt 'stuck-opt | cat' >log 2>&1 &
for _ in {1..600}; do
  flock -n held true || break
  sleep 0.1
done
[[ -z $(flock -n held echo free || true) ]]
kill -KILL $!
flock -w 30 held true
