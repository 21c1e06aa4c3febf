# shellcheck shell=bash
# What the scripts in this folder share: installing packages and building.
# Everything here writes to standard error, which leaves results their own.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
llvm_bin=/usr/lib/llvm-22/bin
export llvm_bin

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 2
}

# Installs those of the given Debian packages that are missing.
need_packages() {
  command -v dpkg-query >/dev/null ||
    die "this is not Debian. Install the like of: $*; then use the CMake presets."
  local installed package missing=()
  installed=$'\n'$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)$'\n'
  for package; do
    [[ $installed == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ((EUID != 0)); then
    command -v sudo >/dev/null ||
      die "packages are missing, and there is no sudo. As root: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; } \
    </dev/null >&2 || die "could not install. As root: apt-get install ${missing[*]}"
}

need_toolchain() {
  need_packages clang-22 lld-22 llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools \
    libz3-dev libzstd-dev zlib1g-dev libjs-chart.js cmake ninja-build ccache
}

need_test_packages() {
  need_packages librapidcheck-dev catch2 libbenchmark-dev libclang-rt-22-dev python3
}

# build_targets PRESET TARGET... configures on first use, and is silent when
# there is nothing to do. Anything beyond the tools turns the tests on.
build_targets() {
  local preset=$1 folder=$root/build tests=OFF target
  shift
  [[ $preset == release ]] || folder+=-$preset
  for target; do
    [[ $target == tools ]] || tests=ON
  done
  mkdir -p "$folder"
  (
    # Shards and jobs that start together must not build over each other.
    flock 9
    cd "$root" || exit
    if [[ ! -f $folder/build.ninja ]] ||
      { [[ $tests == ON ]] && ! grep -qx 'ASSAY_BUILD_TESTS:BOOL=ON' "$folder/CMakeCache.txt"; }; then
      cmake --preset "$preset" "-DASSAY_BUILD_TESTS=$tests" --log-level=WARNING || exit
    fi
    [[ $(ninja -C "$folder" -n "$@") == *'no work to do'* ]] ||
      ninja -C "$folder" -j "$(nproc)" "$@"
  ) 9>"$folder/.lock" </dev/null >&2 || die "the build failed"
}

# Sets `assay` to the tool, which it builds unless ASSAY_BUILD names a finished build.
need_assay() {
  if [[ ! ${ASSAY_BUILD:-} ]]; then
    need_toolchain
    build_targets release tools
  fi
  # shellcheck disable=SC2034 # It is for the caller.
  assay=${ASSAY_BUILD:-$root/build}/bin/assay
}

# The name under which results of this checkout are recorded.
current_commit() {
  git -C "$root" describe --always --abbrev=40 --dirty --exclude '*' 2>/dev/null || echo unknown
}
