#!/usr/bin/env bash
# Installs what is missing, builds cullis-demo and runs it with the given arguments.
# CULLIS_BUILD_DIR names the build folder; the default is build/.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/set-up.sh"

install_packages "${example_packages[@]}"
configure -DCULLIS_BUILD_EXAMPLES=ON
if ! build cullis-demo; then
    say "the demo was not built. If a package is at fault, CMake named it above."
    exit 1
fi
exec "$build_dir/cullis-demo" "$@"
