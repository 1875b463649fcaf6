# shellcheck shell=bash disable=SC2034
# What the scripts share. Sourced, never run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
data_home=${XDG_DATA_HOME:-$HOME/.local/share}
openvino_version=2026.5.1
runtime_dir=$data_home/likeness-runtime/openvino
test_models_dir=$root/.deps/test-models
# The tests push real pixels, so the code under test is optimized. A whole module at a time, and without debug
# information, that is the quickest to compile.
test_build_options=(
  --package-path "$root" --configuration release -debug-info-format none -Xswiftc -enable-testing
  -Xswiftc -warnings-as-errors --explicit-target-dependency-import-check error
)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "${0##*/}: $*"
  exit 1
}

# A directory that goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# download_wheel REQUIREMENT SHA256 DIRECTORY [PIP OPTION...]: fetches the file alone. Nothing is installed or run.
download_wheel() {
  local requirement=$1 checksum=$2 directory=$3 python
  shift 3
  for python in python3 /usr/bin/python3 ""; do
    [[ -n $python ]] || fail "pip is needed to fetch $requirement; install python3-pip"
    "$python" -m pip --version >/dev/null 2>&1 && break
  done
  "$python" -m pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: --require-hashes \
    --requirement <(printf '%s --hash=sha256:%s\n' "$requirement" "$checksum") --dest "$directory" "$@" >&2 ||
    fail "cannot fetch $requirement; check the network and try again"
}

# install_python_tools NAME REQUIREMENT...: into .deps/NAME, for checks and benchmarks. Likeness itself runs no Python.
install_python_tools() {
  local target=$root/.deps/$1
  shift
  [[ $(cat "$target/wanted" 2>/dev/null) == "$*" ]] && return
  rm -rf "$target"
  python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --target "$target" "$@" >&2
  printf '%s' "$*" >"$target/wanted"
}

# Builds for release, unless no source is newer than the last build.
build_release() {
  local stamp=$root/.build/release-built
  binary=$root/.build/release/likeness
  if [[ -x $binary && -e $stamp ]] &&
    [[ -z $(find "$root/Package.swift" "$root/Sources" "$root/themes" -newer "$stamp" -print -quit) ]]; then
    return
  fi
  say "Building Likeness. The first time takes a few minutes."
  swift build --package-path "$root" --configuration release --product likeness >&2
  touch "$stamp"
}
