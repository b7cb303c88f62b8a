# shellcheck shell=bash
# Shared by ./run and ./check. Everything here talks on stderr, so stdout is the program's alone.

build_packages=(
  g++ cmake make ninja-build ccache libtomlplusplus-dev libxxhash-dev libhwy-dev libfast-float-dev libcli11-dev
  libfmt-dev nlohmann-json3-dev libosmium2-dev libprotozero-dev libexpat1-dev zlib1g-dev libbz2-dev libpugixml-dev
  libzstd-dev librecast-dev libtinygltf-dev libtinyobjloader-dev libpolyclipping-dev
)
# shellcheck disable=SC2034
viewer_packages=(libsdl2-dev libimgui-dev libstb-dev pkgconf fonts-dejavu-core)
platform_packages=(clang-19 libc++-19-dev libc++abi-19-dev)

# On x86-64, the build that is not optimised is also the one at 32 bits. Debian's g++-multilib would make the second
# flag needless, but it cannot be installed beside a cross compiler.
# shellcheck disable=SC2034
flags_32=
if [[ $(uname -m) == x86_64 ]]; then
  platform_packages+=(g++-12-multilib)
  # shellcheck disable=SC2034
  flags_32="-m32 -idirafter /usr/include/x86_64-linux-gnu"
fi

# ccache passes over a file that uses a precompiled header unless it is told this.
export CCACHE_SLOPPINESS=pch_defines,time_macros

# Installs the build packages and any others given, if they are missing.
install_packages() {
  local missing=() package sudo=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. The build needs: ${build_packages[*]} $*" >&2
    return
  fi
  for package in "${build_packages[@]}" "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure ROOT [CMAKE_OPTION...]: a folder that plain cmake has set up keeps its generator.
configure() {
  local root=$1 first=()
  shift
  [[ -f $root/build/CMakeCache.txt ]] || first=(-G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  cmake -S "$root" -B "$root/build" --log-level=WARNING "${first[@]}" "$@" >&2
}
