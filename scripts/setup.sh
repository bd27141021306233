# shellcheck shell=bash
# What the other scripts share: installing what is missing, and building.
# Everything here writes to stderr only, and fails with status 2.
#
# Packages come from Debian where it has them and we may install them, and
# otherwise from conda-forge, into .deps. CUDA_TIDY_PACKAGES=conda chooses
# conda-forge in any case, and then nothing outside the checkout is installed.

root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
deps=$root/.deps
build_folder=$root/build

say() { echo "cuda-tidy set-up: $*" >&2; }

fail() {
  say "$@"
  exit 2
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

may_use_apt() {
  [[ ${CUDA_TIDY_PACKAGES:-} != conda ]] && have apt-get || return 1
  ((EUID == 0)) && return
  have sudo && { sudo -n true 2>/dev/null || [[ -t 0 ]]; }
}

# from_debian PACKAGE...: returns 1 if that is not possible.
from_debian() {
  may_use_apt || return 1
  if [[ -z ${apt_updated:-} ]]; then
    say "updating apt's package lists"
    # One unreachable source need not stop an installation from the others.
    as_root apt-get -qq update >&2 || true
    apt_updated=yes
  fi
  apt-get --simulate install "$@" >/dev/null 2>&1 || return 1
  say "installing with apt-get: $*"
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq --yes --no-install-recommends install "$@" >&2
}

# conda_forge COMMAND PREFIX ARGUMENT...
conda_forge() {
  local client
  for client in micromamba mamba conda; do
    have $client || continue
    $client "$1" --yes --quiet --prefix "$2" \
      --override-channels --channel conda-forge "${@:3}" >&2 ||
      fail "$client could not install into $2"
    return
  done
  from_debian micromamba ||
    fail "conda-forge's packages need micromamba, mamba or conda on the PATH." \
      "Install one of them, or install the packages named above yourself."
  conda_forge "$@"
}

# from_conda NAME PACKAGE... [-- PACKAGE...]: makes the environment .deps/NAME.
# Packages after the -- come without their dependencies.
from_conda() {
  local prefix=$deps/$1 packages=()
  [[ -e $prefix/complete ]] && return
  shift
  say "installing from conda-forge into $prefix: $*"
  while (($#)) && [[ $1 != -- ]]; do
    packages+=("$1")
    shift
  done
  rm -rf "$prefix"
  conda_forge create "$prefix" "${packages[@]}"
  (($# == 0)) || conda_forge install "$prefix" --no-deps "${@:2}"
  touch "$prefix/complete"
}

have_debian_llvm() {
  local file
  [[ ${CUDA_TIDY_PACKAGES:-} != conda ]] && have cmake && have ninja || return 1
  for file in bin/{clang++,clang-format,clang-tidy,clang-apply-replacements,ld.lld,lit} \
    include/{clang-tidy/ClangTidy.h,llvm/Support/JSON.h}; do
    [[ -e /usr/lib/llvm-22/$file ]] || return 1
  done
}

# Sets $llvm, and $tool_path, a PATH that has LLVM's tools, CMake and Ninja.
need_llvm() {
  if [[ ! -e $deps/llvm/complete ]] && {
    have_debian_llvm ||
      from_debian clang-22 clang-format-22 clang-tidy-22 clang-tools-22 libclang-22-dev \
        lld-22 llvm-22-dev llvm-22-tools cmake ninja-build
  }; then
    llvm=/usr/lib/llvm-22
  else
    from_conda llvm {clangdev,clangxx,llvmdev,lld,lit}=22.1 cmake ninja
    llvm=$deps/llvm
  fi
  tool_path=$llvm/bin:$PATH
}

# Prints the folder that has the machine's own bin/nvcc.
installed_toolkit() {
  local nvcc
  nvcc=$(PATH=${CUDA_PATH:+$CUDA_PATH/bin:}${CUDA_HOME:+$CUDA_HOME/bin:}$PATH:/usr/local/cuda/bin \
    command -v nvcc) || return 1
  dirname "$(dirname "$(realpath "$nvcc")")"
}

# toolkit_has HEADER...
toolkit_has() {
  local toolkit header
  toolkit=$(installed_toolkit) || return 1
  for header; do
    [[ -n $(find -H "$toolkit"/{,targets/*/}include /usr/include{,/*-linux-gnu} \
      -maxdepth 1 -name "$header" 2>/dev/null) ]] || return 1
  done
}

# need_toolkit HEADER...: unless the machine's toolkit has these headers, points
# CUDA_PATH at one of our own: nvcc, the runtime and the libraries' headers.
need_toolkit() {
  have g++ || from_debian g++ || fail "CUDA needs a host compiler: install g++"
  toolkit_has "$@" && return
  from_conda cuda cuda-version=13.0 cuda-nvcc-impl -- \
    libcublas-dev=13.1 libcufft-dev=12.0 libcurand-dev=10.4.0 libcusolver-dev=12.0.4 \
    libcusparse-dev=12.6 cuda-nvrtc-dev=13.0 libcudnn-dev=9 nccl=2.29
  # These two packages put their headers where nvcc does not look.
  local include=("$deps"/cuda/targets/*/include)
  [[ -e ${include[0]}/nccl.h ]] || cp -R "$deps"/cuda/include/{cudnn,nccl}* "${include[0]}"
  export CUDA_PATH=$deps/cuda
}

need_gtest() {
  [[ -e $deps/gtest/complete || -e /usr/include/gtest/gtest.h ]] ||
    from_debian libgtest-dev || from_conda gtest gtest
}

# The self-contained program is linked from Debian's archives.
need_packaging() {
  need_llvm
  [[ $llvm != "$deps"/* ]] || fail "packages are built with Debian's LLVM 22"
  local wanted=(dpkg-dev file libzstd-dev python3-wheel zlib1g-dev)
  have npm || wanted+=(npm)
  dpkg --status "${wanted[@]}" >/dev/null 2>&1 || from_debian "${wanted[@]}" ||
    fail "packaging needs ${wanted[*]}"
  local modules=$root/packaging/vscode/node_modules
  [[ $modules -nt $modules/../package-lock.json ]] && return
  say "installing with npm into $modules"
  npm --prefix "$root/packaging/vscode" ci --silent --ignore-scripts >&2 || fail "npm could not install"
}

version_of_sources() { sed -nE 's/^project\(cuda-tidy VERSION ([0-9.]+).*/\1/p' "$root/CMakeLists.txt"; }

# Of all that goes into the program.
digest_of_sources() {
  (cd "$root" && find CMakeLists.txt cmake docs/checks fixits matchers tool ! -type d -print0 |
    LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum | cut -d ' ' -f 1)
}

need_sanitizers() {
  [[ -d $("$llvm/bin/clang" --print-resource-dir)/lib ]] && return
  if [[ $llvm == "$deps"/* ]]; then
    conda_forge install "$llvm" compiler-rt=22.1
  else
    from_debian libclang-rt-22-dev || fail "the sanitizers need libclang-rt-22-dev"
  fi
}

# configure [CMAKE_OPTION...]
# shellcheck disable=SC2120 # scripts/test gives options.
configure() {
  say "configuring $build_folder"
  PATH=$tool_path cmake -S "$root" -B "$build_folder" -G Ninja --log-level=WARNING \
    -DCMAKE_PREFIX_PATH="$llvm" \
    -DCMAKE_C_COMPILER="$llvm/bin/clang" -DCMAKE_CXX_COMPILER="$llvm/bin/clang++" \
    -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS=-fuse-ld=lld "$@" >&2 ||
    fail "CMake could not configure $build_folder"
}

# build TARGET...: silent if there is nothing to do.
build() {
  [[ -e $build_folder/build.ninja || -e $build_folder/Makefile ]] || configure
  # LLVM comes last, so that a compiler that was configured by name stays the same.
  PATH=$PATH:$llvm/bin cmake --build "$build_folder" --target "$@" 2>&1 |
    { grep --line-buffered -v -e 'no work to do' -e 'Re-checking globbed' >&2 || true; } ||
    fail "the build failed"
}

# Two scripts may start at once. The second waits here until unlock.
lock() {
  mkdir -p "$build_folder" || fail "cannot write to $root"
  exec 9>"$build_folder/setup.lock"
  flock 9
}

unlock() { exec 9>&-; }
