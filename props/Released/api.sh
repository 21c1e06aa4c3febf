#!/usr/bin/env bash
# api.sh BUILD WORK CMAKE_FLAG... installs BUILD under WORK, builds project/
# against it and runs its programs. WORK is kept, so a second run compiles only
# what has changed.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$2

rm -rf "$work/prefix" "$work/build/scratch"
cmake --install "$1" --prefix "$work/prefix" >/dev/null
cmake -S "$here/project" -B "$work/build" -G Ninja "-DCMAKE_PREFIX_PATH=$work/prefix" \
  "${@:3}" --log-level=WARNING
cmake --build "$work/build" -j "$(nproc)" -- -k 0
ctest --test-dir "$work/build" --output-on-failure
