#!/usr/bin/env bash
# Builds the harnesses into $OUT, with $CXX, $CXXFLAGS and $LIB_FUZZING_ENGINE.
# Run it from the top of the repository.
set -euo pipefail
: "${OUT:?}" "${CXX:?}" "${LIB_FUZZING_ENGINE:?}"
build=${WORK:-$PWD}/build-clusterfuzzlite

# The packaged MLIR uses libstdc++, and exports no type information for vptr.
flags=${CXXFLAGS:-}
flags="${flags//-stdlib=libc++/} -fno-sanitize=vptr"
# Only what a harness tests is instrumented for coverage, and CMake sees to that.
flags=${flags//-fsanitize=fuzzer-no-link/}
# Any other build type would append its own -O level, and turn assertions off.
cmake -S . -B "$build" -G Ninja -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_CXX_FLAGS="$flags" \
  -DASSAY_BUILD_TESTS=ON -DASSAY_WERROR=OFF -DASSAY_FUZZING_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$build" --target harnesses
.clusterfuzzlite/bundle.sh "$build/bin" "$OUT"
