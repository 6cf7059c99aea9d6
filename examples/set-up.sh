# shellcheck shell=bash
# Sourced by the other scripts: which packages they need, and how they build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${CULLIS_BUILD_DIR:-$root/build}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

example_packages=(
    gcc libc6-dev make cmake pkg-config
    python3-glad libegl-dev libegl-mesa0 libgl1-mesa-dri libglfw3-dev libglx-mesa0
    libcglm-dev libstb-dev libassimp-dev libmeshoptimizer-dev zlib1g-dev fonts-dejavu-core
    libvulkan-dev mesa-vulkan-drivers glslang-tools
)
# shellcheck disable=SC2034 # read by the scripts that source this one
test_packages=("${example_packages[@]}" g++ libcmocka-dev vulkan-validationlayers xvfb xdotool libx11-dev)

say() {
    printf 'Cullis: %s\n' "$*" >&2
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# install_packages PACKAGE...: installs those that are missing. Where there is no apt, only names them.
install_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "this system has no apt, so nothing is installed. The build needs what Debian calls: $*"
        return
    fi
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    say "installing the packages that are missing: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        if ! command -v sudo >/dev/null; then
            say "that needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            return 1
        fi
        as_root=(sudo)
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update >&2 || say "apt-get update failed; trying with the package lists at hand"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

# configure [CMAKE_ARGUMENT...] and build [TARGET] keep standard output free for the program that follows.
configure() {
    cmake -S "$root" -B "$build_dir" "$@" >&2
}

# The same for WebAssembly, optimised for size.
configure_wasm() {
    install_packages emscripten nodejs
    export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs # only Debian's own Node.js looks there by itself
    configure --toolchain "$root/tests/toolchains/wasm.cmake" -DCMAKE_BUILD_TYPE=MinSizeRel \
        -DCMAKE_C_FLAGS_MINSIZEREL='-Oz -DNDEBUG' "$@"
}

# borrow_headers FOLDER...: prints a folder that has only these of /usr/include, which a cross compiler must not see.
borrow_headers() {
    mkdir -p "$build_dir/borrowed"
    ln -sf "${@/#//usr/include/}" "$build_dir/borrowed/"
    echo "$build_dir/borrowed"
}

build() {
    cmake --build "$build_dir" --parallel "$jobs" --target "${1:-all}" >&2
}
