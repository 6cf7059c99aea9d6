#!/usr/bin/env bash
# Builds the fuzzers under ASan and UBSan, and runs each in turn: run.sh [SECONDS [api|depth|files...]]
# Their corpora, and any input that fails, stay in the build folder: CULLIS_BUILD_DIR, or build-fuzz/.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../examples/set-up.sh"

build_dir=${CULLIS_BUILD_DIR:-$root/build-fuzz}
seconds=${1:-60}
fuzzers=("${@:2}")
[ ${#fuzzers[@]} -gt 0 ] || fuzzers=(api depth files)

# Tracing comparisons costs more runs than it wins: the inputs have no magic numbers.
flags='-O1 -g1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp'
install_packages "${test_packages[@]}" clang libclang-rt-dev llvm
configure -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS="$flags"
for name in "${fuzzers[@]}"; do
    build "${name}_fuzzer"
    work=$build_dir/tests/fuzz
    mkdir -p "$work/corpus/$name"
    (cd "$work" && UBSAN_OPTIONS=print_stacktrace=1 "./${name}_fuzzer" -max_total_time="$seconds" -timeout=60 \
        -entropic=0 -max_len=4096 -artifact_prefix="$work/$name-" -print_final_stats=1 "corpus/$name" "seeds/$name")
done
