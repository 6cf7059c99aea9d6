#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to CMake: -DCULLIS_STRICT=ON, say.
# CULLIS_BUILD_DIR names the build folder; the default is build/.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../examples/set-up.sh"

install_packages "${test_packages[@]}"
configure -DCULLIS_BUILD_EXAMPLES=ON -DCULLIS_BUILD_TESTS=ON "$@"
build all
exec ctest --test-dir "$build_dir" --parallel "$jobs" --output-on-failure --no-tests=error
