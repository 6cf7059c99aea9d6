#!/usr/bin/env bash
# Runs the tests under Clang's coverage. Fails unless they take every branch of src/core and reach 95% of the lines of
# src. With the argument `core` it does only the first, in seconds. Builds in CULLIS_BUILD_DIR, or build-coverage/.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../examples/set-up.sh"

build_dir=${CULLIS_BUILD_DIR:-$root/build-coverage}
profiles=$build_dir/profiles

# measure FOLDER CTEST_ARGUMENT...: runs those tests, and writes a table of the folder's files to coverage.txt.
measure() {
    local programs=() program
    rm -rf "$profiles"
    LLVM_PROFILE_FILE=$profiles/%m.profraw ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure \
        --no-tests=error "${@:2}" >&2
    llvm-profdata merge --output "$build_dir/coverage.profdata" "$profiles"/*.profraw
    while IFS= read -r -d '' program; do
        programs+=(--object "$program")
    done < <(find "$build_dir" -type f -executable \( -name '*_test' -o -name 'cullis-*' \) -print0)
    llvm-cov report --instr-profile "$build_dir/coverage.profdata" --show-region-summary=false "${programs[@]:1}" \
        "$root/$1" | tee "$build_dir/coverage.txt"
}

# The columns are functions, lines and branches: how many, how many were missed, and the share.
total() {
    awk -v column="$1" '$1 == "TOTAL" { print $column + 0 }' "$build_dir/coverage.txt"
}

install_packages "${test_packages[@]}" clang libclang-rt-dev llvm
configure -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_{C,CXX}_FLAGS='-fprofile-instr-generate -fcoverage-mapping'
for suite in batch gate orders; do
    build "${suite}_test"
done
measure src/core --tests-regex '^(batch|gate|orders)$'
say "branches of src/core that no test takes: $(total 9)"
[ "$(total 9)" = 0 ]
[ "${1:-}" != core ] || exit 0

build all
measure src --exclude-regex fuzzer
say "lines of src that the tests reach: $(total 7)%"
[ $((20 * $(total 6))) -le "$(total 5)" ]
