#!/usr/bin/env bash
# Installs what is missing, builds the libraries for other platforms and runs the tests that need no graphics driver.
# The culling suites must find the same there as here, bit for bit. It needs Linux on x86-64.
#
#     tests/cross.sh [--culling] [TARGET...]
#
# --culling runs only those suites. CULLIS_BUILD_DIR names the native build folder, whose cross/ gets the others.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../examples/set-up.sh"

all_targets=({aarch64,i686,windows}-{gcc,clang} wasm)
declare -A packages=(
    [aarch64]='gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user'
    [i686]='gcc-i686-linux-gnu libc6-dev-i386-cross'
    [windows]='gcc-mingw-w64-x86-64 wine wine64'
    [wasm]=llvm
)
most_wasm_bytes=200000
export CULLIS_TEST_LENGTH=${CULLIS_TEST_LENGTH:-0.15}

fail() {
    say "$*"
    exit 1
}

# run_tests [CTEST_ARGUMENT...]
run_tests() {
    ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error "$@" >&2
}

# What the last run's suites printed after these words, each on a line with the suite's name.
printed_after() {
    tr -d '\r' <"$build_dir/Testing/Temporary/LastTest.log" |
        awk -v words="$1 " '$2 == "Test:" { suite = $3 }
                            index($0, words) == 1 { print suite, substr($0, length(words) + 1) }' | sort
}

# check_size WHAT BYTES
check_size() {
    say "wasm: $1: $2 bytes"
    [ "$2" -lt $most_wasm_bytes ] || fail "that is not under $most_wasm_bytes"
}

# Both modules include what they need of the C library.
check_wasm_sizes() {
    local archives=("$build_dir"/src/libcullis{,_gl}.a) public
    public=$(comm -12 <(grep -ohE '\bcullis_\w+' "$root"/include/cullis/*.h | sort -u) \
        <(llvm-nm --defined-only --format=just-symbols "${archives[@]}" | sort -u))
    emcc -Oz --no-entry "${archives[@]}" -o "$build_dir/whole.js" \
        -sEXPORTED_FUNCTIONS="$(awk '{ print "_" $0 }' <<<"$public" | paste -sd,)"
    check_size "all $(wc -l <<<"$public") public functions, $(wc -c <"$build_dir/whole.wasm") bytes, after gzip" \
        "$(gzip -9 <"$build_dir/whole.wasm" | wc -c)"

    emcc -Oz -I"$root/include" "$build_dir/tests/manual/README_0.c" "${archives[0]}" -o "$build_dir/readme.js"
    check_size "the README's program, not compressed" "$(wc -c <"$build_dir/readme.wasm")"
}

check_target() {
    local target=$1 platform=${1%-*} build_dir=$build_dir/cross/$1 needed wanted_isa
    local options=(-DCULLIS_STRICT=ON -DCULLIS_BUILD_EXAMPLES=OFF)
    read -ra needed <<<"${packages[$platform]}"
    if [[ $target = *-clang ]]; then
        needed+=(clang)
        options+=(-DCMAKE_C_COMPILER=clang)
    fi
    if [ "$platform" != wasm ]; then
        needed+=(libvulkan-dev glslang-tools)
        options+=(-DCULLIS_VULKAN_INCLUDE_DIR="$(borrow_headers vulkan vk_video)")
    fi
    install_packages "${needed[@]}"
    if [ "$platform" = wasm ]; then
        configure_wasm "${options[@]}"
    else
        configure --toolchain "$root/tests/toolchains/$platform.cmake" "${options[@]}"
    fi
    build "$suites"
    if [ "$platform" = windows ]; then
        # Suites that start at once would race to make Wine's folder.
        local -x WINEPREFIX=${build_dir%/*}/wine WINEDEBUG=-all
        wineboot --init >&2
    fi
    run_tests "${selection[@]}"

    case $platform in
    aarch64) wanted_isa='culling neon' ;;
    wasm) wanted_isa='culling simd128' ;;
    *) wanted_isa=$native_isa ;;
    esac
    [ "$(printed_after 'the fastest is')" = "$wanted_isa" ] || fail "$target did not use ${wanted_isa#* }"
    diff <(echo "$native_digests") <(printed_after digest) >&2 || fail "$target finds other answers than this machine"
    [ "$platform" != wasm ] || check_wasm_sizes
    say "$target passed, with ${wanted_isa#* }, and its $(wc -l <<<"$native_digests") digests are the native ones"
}

suites=all selection=()
if [ "${1:-}" = --culling ]; then
    suites=cullis_culling_suites selection=(--label-regex culling)
    shift
fi
[ $# -gt 0 ] || set -- "${all_targets[@]}"
for target in "$@"; do
    if [[ " ${all_targets[*]} " != *" $target "* ]]; then
        say "there is no target '$target'. The targets are: ${all_targets[*]}"
        exit 2
    fi
done
[ "$(uname -sm)" = 'Linux x86_64' ] || fail "this needs Linux on x86-64"

install_packages gcc libc6-dev make cmake libcmocka-dev
configure -DCULLIS_BUILD_TESTS=ON
build cullis_culling_suites
run_tests --label-regex culling
native_digests=$(printed_after digest)
native_isa=$(printed_after 'the fastest is')
[ -n "$native_digests" ] || fail "the suites printed no digests"

for target in "$@"; do
    check_target "$target"
done
