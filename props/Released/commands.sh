#!/usr/bin/env bash
# commands.sh BIN LLVM_BIN PLUGIN runs each released command with each of its
# flags, on what version 0.1.0 stored.
set -Eeuo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2; cat out err >&2' ERR
cp -r "$here/stored/." "$work"
cd "$work"
ulimit -c 0
export PATH=$1:$2:$here:$PATH

# gives STATUS ARGS... runs assay, with its output in `out` and `err`.
gives() {
  local status=0
  assay "${@:2}" >out 2>err || status=$?
  ((status == $1)) || {
    echo "line ${BASH_LINENO[0]}: status $status, not $1: assay ${*:2}" >&2
    return 1
  }
}

# holds FILE CONDITION tests Python's view of a JSON file, which it calls `it`.
holds() {
  python3 -c "import json, sys; it = json.load(open(sys.argv[1])); assert $2" "$1"
}

echo "Usage"
gives 0 --version
gives 0 --help
gives 2 no-such-command
for command in fuzz check reduce replay keep export merge run gen ops bench record gate ratios \
  growth lnt report; do
  gives 0 "$command" --help
  gives 2 "$command" --no-such-flag
done

echo "Findings of each kind"
for kind in crash hang invalid-ir wrong-result undefined-behavior leak; do
  finding=findings/$kind.mlir
  gives 1 replay "$finding" --opt "faulty-opt $kind"
  gives 2 replay "$finding"
  gives 0 keep "$finding" --opt "faulty-opt $kind" --corpus "kept-$kind"
  grep -q '^// EXPECT: known-fault' "kept-$kind"/*.mlir
  grep -q "^// KIND: $kind" "kept-$kind"/*.mlir
  gives 0 replay "kept-$kind" --opt "faulty-opt $kind"
  # Once the fault is fixed. The hang keeps its time limit, which a busy machine may not meet.
  [[ $kind == hang ]] || gives 0 replay "$finding" --opt cat
done
gives 0 replay findings/invariant.mlir --junit junit.xml --jobs 1
grep -q '<testcase' junit.xml
gives 0 replay corpus/invariant.mlir
gives 0 replay corpus/wrong-result.mlir --opt 'faulty-opt wrong-result'
gives 1 replay corpus/wrong-result.mlir --opt cat
sed 's/FORMAT: 1/FORMAT: 999/' findings/invariant.mlir >later.mlir
gives 2 replay later.mlir

wrong=(--opt 'faulty-opt wrong-result')
gives 0 check findings/wrong-result.mlir "${wrong[@]}" --known findings/wrong-result.mlir
gives 1 check findings/wrong-result.mlir "${wrong[@]}" --known findings/invariant.mlir
tiled=$(echo campaigns/shard-1/findings/*.mlir)
gives 1 replay "$tiled"
gives 0 export "$tiled" --format markdown --out report.md --mlir-opt mlir-opt
grep -q affine-loop-tile report.md
gives 0 export "$tiled" --format lit
grep -q '^// RUN: ' out

echo "Summaries"
gives 1 merge campaigns/shard-1 campaigns/shard-2 --out merged
holds merged/summary.json 'it["cases"] == 200 and it["compared"] == 200 and it["changed"] == 103'
holds merged/summary.json '[(f["kind"], f["count"]) for f in it["findings"]] == [("wrong-result", 8)]'
gives 1 replay merged/findings
gives 2 merge absent --out nowhere

echo "History"
gives 0 gate runs/same.json --baseline history
gives 1 gate runs/slower.json --baseline history
grep -q widgets out
gives 0 gate runs/slower.json --baseline history --threshold 2 --instruction-threshold 0.1 \
  --alpha 0.05 --across-machines
gives 2 gate absent.json --baseline history
for command in ratios growth lnt; do
  gives 0 "$command" history
  grep -q widgets out
done
holds out 'it["format_version"] == "2"'
gives 0 report history campaigns runs/bench.json --out site
grep -q widgets site/index.html
grep -q affine-loop-tile site/index.html
printf 'events: Ir\ntotals: 1234\n' >callgrind.out
gives 0 record runs/same.json --history history --commit 3333333 --machine bench-2 \
  --callgrind widgets/assay/10=callgrind.out
holds "$(<out)" 'it["context"]["commit"] == "3333333" and it["context"]["machine"] == "bench-2"'
gives 0 bench program.mlir --pipeline cse --sizes 1,2 --repetitions 1 --max-seconds 1 --seed 0
holds out 'any(b["name"] == "program.mlir/cse/2" for b in it["benchmarks"])'
gives 2 bench absent.mlir --pipeline cse --fail-on-superlinear --seed 0

echo "Checking"
gives 0 check program.mlir --pipeline cse --json --seed 1 --runs 3 --jobs 1 --leaks on \
  --lower-with lower-affine --fuel 100000 --timeout 600 --max-child-bytes 8000000000 \
  --max-file-bytes 100000 --max-nesting 20 --max-tuple-depth 4 --max-expanded-nodes 100 \
  --max-affine-operators 10 --max-memory-bytes 1000000
holds out 'it["verdict"] == "pass" and it["kind"] is None and it["changed"] and it["line"] == 1'
gives 1 check program.mlir "${wrong[@]}" --json
holds out 'it["verdict"] == "finding" and it["kind"] == "wrong-result" and not it["known"]'
holds out '{"file", "reason", "pass", "inputs", "expected", "actual", "details"} <= set(it)'
gives 0 check program.mlir --opt 'faulty-opt leak' --leaks off
gives 0 check program.mlir --after program.mlir
gives 2 check program.mlir --pipeline cse --max-file-bytes 10
gives 2 check program.mlir --pipeline no-such-pass
echo 'func.func @f(%a: i8) -> i8 { %b = "no.meaning"(%a) : (i8) -> i8 return %b : i8 }' >opaque.mlir
gives 3 check opaque.mlir --pipeline cse
gives 0 check program.mlir --load-dialect-plugin "$3" --load-pass-plugin "$3" --pipeline my-pass

echo "Reducing"
gives 0 reduce program.mlir "${wrong[@]}" --time 600 --out small.mlir
grep -q '^// KIND: wrong-result' small.mlir
gives 0 reduce program.mlir --test 'grep -q arith.subi' --out tested.mlir
(($(grep -c 'arith\.' tested.mlir) < $(grep -c 'arith\.' program.mlir)))
printf 'any bytes' >artifact
gives 3 reduce artifact --artifact --pipeline cse
gives 3 reduce artifact --target dps

echo "Campaigns"
gives 0 fuzz --pipeline cse --cases 20 --seed 3 --time 600 --jobs 1 --shard 1/1 --out clean
holds clean/summary.json 'it["seed"] == 3 and it["cases"] == 20 and it["findings"] == []'
holds clean/summary.json '{"format", "seconds", "compared", "changed", "mean_ops", "fixed",
  "not_compared", "op_coverage", "targets"} <= set(it)'
for target in dps signature tuples memref-uses lowering; do
  gives 0 fuzz --target "$target" --cases 10 --jobs 1 --out "$target"
done
gives 0 fuzz --pipeline cse --cases 20 --jobs 1 --known findings/invariant.mlir --out fixed
holds fixed/summary.json 'it["fixed"] == ["findings/invariant.mlir"]'
gives 1 fuzz --seeds program.mlir "${wrong[@]}" --cases 20 --stop-at-first --jobs 1 --out found
holds found/summary.json '{"kind", "file", "ops", "count", "known", "pass", "pipeline", "reason",
  "diff", "command", "first_cases", "first_ops", "variants"} <= set(it["findings"][0])'

echo "Running and generating"
gives 0 run program.mlir
[[ $(<out) == 42 ]]
gives 0 run program.mlir --entry main --engine jit
[[ $(<out) == 42 ]]
gives 3 run program.mlir --engine interpreter --fuel 2
gives 2 run program.mlir --entry absent
gives 0 gen --seed 1 --case 2 --size 30
mlir-opt out >/dev/null
gives 0 gen --target tuples
assay-opt out --assay-flatten-tuples >/dev/null
gives 0 ops
grep -q addi out
