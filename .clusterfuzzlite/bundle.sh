#!/usr/bin/env bash
# bundle.sh BIN OUT copies the harnesses in BIN to OUT with all that they need,
# since the runner has nothing else.
set -euo pipefail
bin=$1 out=$2
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mkdir -p "$out/lib"
out=$(cd "$out" && pwd)

for seeds in "$root"/corpus/seeds/*; do
  name=${seeds##*/}
  cp "$bin/fuzz-$name" "$out/"
  (cd "$seeds" && cmake -E tar cf "$out/fuzz-${name}_seed_corpus.zip" --format=zip -- *)
  printf '[libfuzzer]\nmax_len = 4096\ntimeout = 25\nentropic_scale_per_exec_time = 1\n' >"$out/fuzz-$name.options"
  printf '[asan]\nallow_user_poisoning = 0\ndetect_container_overflow = 0\n' >>"$out/fuzz-$name.options"
  if [[ -f $root/fuzz/dictionaries/$name.dict ]]; then
    cp "$root/fuzz/dictionaries/$name.dict" "$out/fuzz-$name.dict"
  fi
done

# The C library must be the one that goes with the runner's loader.
ldd "$bin"/fuzz-* | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  sort -u | xargs -I {} cp -L {} "$out/lib/"
