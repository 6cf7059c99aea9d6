#!/usr/bin/env bash
# Builds hosts in C and C++ by each way of getting Cullis, outside the source tree, and has each cull a scene.
# CULLIS_BUILD_DIR names the build that is packed; the default is build/.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../examples/set-up.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
host=$scratch/host prefix=$scratch/moved

fail() {
    say "$@"
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && return 1; }
}

# by_route ROUTE [CMAKE_ARGUMENT...]
by_route() {
    say "a host by the route: $1"
    quietly cmake -S "$host" -B "$scratch/$1" -DROUTE="$1" "${@:2}"
    quietly cmake --build "$scratch/$1" --parallel "$jobs"
    quietly ctest --test-dir "$scratch/$1" --output-on-failure --no-tests=error
}

# Unpacking puts the tree somewhere else than where it was installed.
unpack_archive() {
    configure
    build all
    quietly cpack --config "$build_dir/CPackConfig.cmake" -B "$scratch/archive"
    mkdir "$prefix"
    tar --extract --strip-components=1 --directory "$prefix" --file "$scratch"/archive/cullis-*.tar.gz
    quietly "$prefix/bin/cullis-replay" city --blocks 2 --frames 2
    quietly "$prefix/bin/cullis-demo" --help
    ! grep -rlF -e "$root" -e "$build_dir" --include='*.cmake' --include='*.pc' "$prefix" ||
        fail "those files name the source or the build"
}

check_refusal() {
    mkdir -p "$scratch/refused"
    printf 'cmake_minimum_required(VERSION 3.21)\nproject(host NONE)\nfind_package(cullis %s)\n' "$1" \
        >"$scratch/refused/CMakeLists.txt"
    ! cmake --fresh -S "$scratch/refused" -B "$scratch/refused/build" -Dcullis_DIR="$config_dir" >"$scratch/log" 2>&1 ||
        fail "find_package(cullis $1) succeeded"
    grep -qF "$2" "$scratch/log" || fail "find_package(cullis $1) did not say: $2"
}

by_pkg_config() {
    local flags
    say "a host by the route: pkg-config"
    export PKG_CONFIG_PATH=$config_dir/../../pkgconfig
    read -ra flags < <(pkg-config --cflags --libs cullis)
    cc "$host/host.c" "${flags[@]}" -o "$scratch/c_host"
    "$scratch/c_host"
    read -ra flags < <(pkg-config --cflags --libs cullis-gl cullis-vulkan)
    c++ "$host/host.cpp" "${flags[@]}" -o "$scratch/cpp_host"
    "$scratch/cpp_host"
}

check_no_leak() {
    ! grep -E '"command": .*c_host\.dir' "$scratch/subdirectory/compile_commands.json" | grep -E ' -(W|ff|fv|m|std|DCULLIS)' ||
        fail "the host is compiled with flags of Cullis's"
    quietly cmake --install "$scratch/subdirectory" --prefix "$scratch/leaked"
    [ ! -e "$scratch/leaked" ] || fail "the host installs files of Cullis's"
    [ -z "$(find "$scratch/subdirectory" -name 'libcullis_vulkan*')" ] || fail "a backend that is not linked was built"
    ! nm --dynamic "$scratch/subdirectory/libengine.so" | grep cullis_ || fail "a shared object exports those names"
}

check_headers() {
    local header compiler standard strict=(-fsyntax-only -Werror -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef)
    say "each header alone"
    mkdir "$scratch/alone"
    for header in "$prefix"/include/cullis/*.h; do
        printf '#include <cullis/%s>\n' "${header##*/}" "${header##*/}" >"$scratch/alone/${header##*/}.c"
    done
    for compiler in gcc clang; do
        for standard in c99 c11; do
            "$compiler" -std="$standard" "${strict[@]}" -Wstrict-prototypes -I"$prefix/include" "$scratch"/alone/*.c
        done
        for standard in c++11 c++14 c++17 c++20; do
            "$compiler" -x c++ -std="$standard" "${strict[@]}" -Wold-style-cast -Wzero-as-null-pointer-constant \
                -I"$prefix/include" "$scratch"/alone/*.c
        done
    done
}

install_packages "${test_packages[@]}" clang git libglew-dev libvulkan-volk-dev
cp -R "$root/tests/consumers" "$host"
unpack_archive
config_dir=$(dirname "$(find "$prefix" -name cullis-config.cmake)")
by_route package -DCMAKE_PREFIX_PATH="$prefix" -DGLAD_DIR="$build_dir/glad"
check_refusal '0.1 REQUIRED COMPONENTS metal' "no component 'metal'"
check_refusal '99 REQUIRED' 'version: '
by_pkg_config
check_headers

# The working tree, so that what is not yet committed is tested too.
mkdir "$host/cullis"
cp -R "$root"/{CMakeLists.txt,LICENSE,include,src} "$host/cullis"
by_route subdirectory -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
check_no_leak
git -C "$host/cullis" init --quiet --initial-branch=main
git -C "$host/cullis" add .
git -C "$host/cullis" -c user.name=host -c user.email=host@example.invalid commit --quiet --message 'A copy'
by_route fetch -DURL="file://$host/cullis"
