#!/usr/bin/env bash
# export.sh ASSAY LLVM_BIN follows exported reports as their reader would, and
# runs exported tests under lit.
set -euo pipefail
assay=$1 stock=$2
export PATH=$stock:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -E
cd "$work"
ulimit -c 0

exits() {
  local wanted=$1 status=0
  shift
  "$@" >log 2>&1 || status=$?
  ((status == wanted)) || { cat log && echo "status $status, not $wanted: $*" && false; }
}

# block FILE HEADING LANGUAGE prints the first such code block under a heading.
block() {
  awk -v heading="## $2" -v language="$3" '
    fence && $0 == fence { exit }
    fence { print }
    $0 == heading { under = 1 }
    under && !fence && $0 ~ "^```+" language "$" { fence = $0; sub(language, "", fence) }' "$1"
}

# An mlir-opt in which the passes under test are fixed, by doing nothing.
mkdir fixed
cat >fixed/mlir-opt <<EOF
#!/bin/sh
case "\$*" in *affine-loop-tile* | *remove-dead-values*) set -- --allow-unregistered-dialect ;; esac
exec "$stock/mlir-opt" "\$@"
EOF
chmod +x fixed/mlir-opt
cat >lit.cfg <<'EOF'
import os, lit.formats
config.name = "export"
config.suffixes = [".test"]
config.test_format = lit.formats.ShTest()
config.environment["PATH"] = os.environ["PATH"]
EOF

# The lit test of NAME.mlir must fail now, and pass once the fault is fixed.
lit_tells() {
  local name=$1
  shift
  exits 0 "$assay" export "$name.mlir" --format lit --out "$name.test" "$@"
  exits 1 lit "$name.test"
  grep -q '^FAIL: ' log
  PATH=$work/fixed:$PATH exits 0 lit -v "$name.test"
  grep -q '^PASS: ' log
}

# The commands of its report must print the actual output, and once the fault is
# fixed the expected one.
report_tells() {
  local name=$1
  shift
  exits 0 "$assay" export "$name.mlir" --out "$name.md" "$@"
  block "$name.md" 'To reproduce' mlir >repro.mlir
  block "$name.md" 'To reproduce' sh >repro.sh
  block "$name.md" Expected text >expected
  block "$name.md" Actual text >actual
  exits 1 cmp expected actual
  sh repro.sh | diff actual -
  PATH=$work/fixed:$PATH sh repro.sh | diff expected -
  grep -q 'on MLIR 22' "$name.md"
  block "$name.md" 'What the pipeline does' diff | grep '^+.*affine.for' >/dev/null
}

# tiled NAME HEAD BEFORE AFTER: a nest that tiling gets wrong in the buffer %m.
tiled() {
  cat >"$1.mlir" <<EOF
// PIPELINE: affine-loop-tile{tile-size=2}
$2 {
  $3
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      %v = arith.index_cast %i : index to i64
      affine.store %v, %m[%i + %j] : memref<5xi64>
    }
  }
  $4
}
EOF
}
buffer='%m = memref.alloca() : memref<5xi64>'
load='%r = affine.load %m[2] : memref<5xi64>'

echo "A wrong result"
tiled result 'func.func @main() -> i64' "$buffer" "$load return %r : i64"
report_tells result
[[ $(<expected) == $'begin\nresult 0\n1\nend' && $(<actual) == $'begin\nresult 0\n0\nend' ]]
lit_tells result

echo "An argument buffer, among inputs and results of each kind"
types='f32, tensor<?xf64>, vector<2xi8>, memref<?xi1, strided<[?], offset: ?>>, memref<*xi32>'
tiled inputs "func.func @f(%m: memref<5xi64>, %a: f32, %b: tensor<?xf64>, %c: vector<2xi8>,
  %d: memref<?xi1, strided<[?], offset: ?>>, %e: memref<*xi32>,
  %g: memref<2x2xi16, strided<[4, 1]>>) -> ($types)" '' "return %a, %b, %c, %d, %e : $types"
report_tells inputs
lit_tells inputs

echo "A public global"
tiled global 'memref.global @g : memref<5xi64> = dense<7>
func.func @f()' '%m = memref.get_global @g : memref<5xi64>' return
report_tells global

echo "An external call, which only later answers reach"
tiled external 'func.func private @get() -> i64
func.func private @put(i64)
func.func @f()' "$buffer" "$load
  $(for k in 1 2 3 4; do echo "%x$k = call @get() : () -> i64"; done)
  %d = arith.subi %x1, %x2 : i64
  %e = arith.subi %x3, %x4 : i64
  %o = arith.ori %d, %e : i64
  %p = arith.muli %o, %r : i64
  call @put(%p) : (i64) -> ()
  return"
report_tells external
grep -qx 'call @put' expected

echo "Memory that was never written may hold anything"
tiled unwritten 'func.func @f() -> (i64, memref<2xi64>)' "$buffer" "$load
  %u = memref.alloc() : memref<2xi64>
  return %r, %u : i64, memref<2xi64>"
lit_tells unwritten

echo "Text that looks like markup stays text"
# shellcheck disable=SC2016 # Nothing is to expand it.
marked='``` $(touch ran) RUN: touch ran CHECK: no [[x]] {{y}} XFAIL: *'
tiled text "func.func @f() -> i64 attributes {note = \"$marked\"}" "$buffer" "$load
  vector.print str \"\\n\`\`\`\\n$marked\\n\"
  return %r : i64"
report_tells text
lit_tells text
intact="test '%s %(line)' = \"\$(printf '\\45s \\45(line)')\""
lit_tells text --opt "$intact && mlir-opt --affine-loop-tile=tile-size=2"
[[ ! -e ran ]]

echo "A crash"
cat >crash.mlir <<'EOF'
// PIPELINE: remove-dead-values
func.func private @f(%x: i64, %m: memref<i64>) -> i64 {
  %r = affine.for %i = 0 to 8 iter_args(%a = %x) -> i64 {
    affine.for %j = 0 to 2 {
      affine.store %x, %m[] : memref<i64>
    }
    affine.yield %x : i64
  }
  return %r : i64
}
EOF
lit_tells crash
exits 0 "$assay" export crash.mlir --out crash.md
block crash.md 'To reproduce' mlir >repro.mlir
block crash.md 'To reproduce' sh >repro.sh
exits 139 sh repro.sh

echo "An op of a dialect that nobody knows"
sed 's|^  return|  "my.op"() : () -> ()\n&|' crash.mlir >unknown.mlir
lit_tells unknown

echo "What stock tools cannot show"
ours='assay-dedup-args,affine-loop-tile{tile-size=2}'
exits 3 "$assay" export result.mlir --pipeline "$ours" --out ours.md
grep -q 'Stock tools do not show this fault' ours.md
exits 3 "$assay" export result.mlir --pipeline "$ours" --format lit --out ours.test
[[ ! -e ours.test ]]

# The transformed program fails to compile, which is not the fault.
cat >picky <<'EOF'
#!/bin/sh
case "$*" in *convert-to-llvm*) module=$(cat) ;; *) exec mlir-opt "$@" ;; esac
case "$module" in *'step 2'*) exit 1 ;; esac
printf '%s\n' "$module" | mlir-opt "$@"
EOF
chmod +x picky
exits 3 "$assay" export result.mlir --mlir-opt ./picky
grep -q 'cannot compile the transformed program' log

echo "Refusals"
exits 3 "$assay" export result.mlir --pipeline cse
exits 2 "$assay" export result.mlir --format pdf
exits 2 "$assay" export missing.mlir
exits 2 "$assay" export result.mlir --format lit --opt $'mlir-opt \\\n --affine-loop-tile=tile-size=2'
sed 's|^// PIPELINE.*|// OPT: touch ran|' result.mlir >tool.mlir
exits 2 "$assay" export tool.mlir
[[ ! -e ran ]]
