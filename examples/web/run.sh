#!/usr/bin/env bash
# Installs what is missing, builds the WebGL 2 example and serves it on localhost until it is interrupted.
#
#     examples/web/run.sh [--check [SCREENSHOT]]
#
# --check instead has headless Chromium compare its pictures with unculled ones, and write cullis-web.png.
# CULLIS_BUILD_DIR names the build folder, whose webgl/ is used; the default is build/. CHROMIUM names the browser.
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../set-up.sh"
build_dir=$build_dir/webgl

if [ "${1:---check}" != --check ] || [ $# -gt 2 ]; then
    say "usage: $0 [--check [SCREENSHOT]]"
    exit 2
fi

install_packages make cmake libcglm-dev python3
configure_wasm -DCULLIS_BUILD_TESTS=OFF -DCMAKE_C_FLAGS=-Werror -DCULLIS_CGLM_INCLUDE_DIR="$(borrow_headers cglm)"
build cullis-web

exec {server}< <(exec python3 -u -m http.server --bind 127.0.0.1 --directory "$build_dir/web" 0 2>/dev/null)
server_id=$!
profile=$(mktemp -d)
trap 'kill $server_id 2>/dev/null; rm -rf "$profile"' EXIT
read -r -u "$server" greeting
address=$(grep -oE 'http://[0-9.:]+/' <<<"$greeting")
if [ $# = 0 ]; then
    say "open $address"
    wait $server_id
    exit
fi

[ -n "${CHROMIUM:-}" ] || install_packages chromium fonts-dejavu-core
flags=(--headless --use-angle=swiftshader --enable-unsafe-swiftshader --enable-logging=stderr --hide-scrollbars
    --no-first-run --disable-{quic,background-networking,component-update,sync} --user-data-dir="$profile")
[ "$(id -u)" != 0 ] || flags+=(--no-sandbox) # Chromium refuses to start as root without it
log=$build_dir/chromium.log
verdict=$(timeout 900 "${CHROMIUM:-chromium}" "${flags[@]}" --window-size=960,610 --screenshot="${2:-cullis-web.png}" \
    --dump-dom "$address?check" 2>"$log" | sed -n 's|.*<p id="verdict">\(.*\)</p>.*|\1|p') || true
say "${verdict:-Chromium gave no verdict; see $log}"

# The browser's warnings count too, except that reading the pictures back stalls.
if grep CONSOLE "$log" | grep -v 'GPU stall due to ReadPixels' >&2; then
    exit 1
fi
[[ $verdict = passed* ]]
