#!/usr/bin/env bash
# example.sh BUILD CC CXX installs BUILD, builds docs/example against it and
# runs the campaign that docs/own-pass.md promises.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cmake --install "$1" --prefix "$work/prefix" >/dev/null
cmake -S prefix/share/doc/assay/example -B toy -G Ninja "-DCMAKE_PREFIX_PATH=$work/prefix" \
  "-DCMAKE_C_COMPILER=$2" "-DCMAKE_CXX_COMPILER=$3" --log-level=WARNING
cmake --build toy

status=0
toy/toy-assay fuzz --target toy --cases 2000 --jobs 1 --stop-at-first --out found || status=$?
cat found/findings/*.mlir
((status == 1))
grep -q '^// KIND: wrong-result' found/findings/*.mlir
grep -q '^// PIPELINE: lower-toy' found/findings/*.mlir
grep -q '"toy.mean"' found/findings/*.mlir

# Its kernels have the op, and now and then a relative.
toy/toy-assay gen --kernel=toy.mean --count 30 >kernels.mlir
(($(grep -c '"toy.mean"' kernels.mlir) >= 30))
grep -q arith.addi kernels.mlir

# Pairs are made, passed on and observed, and programs that have them can be judged.
for seed in {1..20}; do
  toy/toy-assay gen --target toy --seed "$seed"
done >programs.mlir
grep -q '"toy.pack"' programs.mlir
grep -q 'scf.yield .*!toy.pair' programs.mlir
grep -q '"toy.unpack"' programs.mlir
toy/toy-assay fuzz --target toy --pipeline cse --cases 200 --jobs 1 --out clean | tee table
grep -qE ' 200 +200 ' table
