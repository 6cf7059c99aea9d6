#!/usr/bin/env bash
# Makes the demo's pictures in docs/images. Give the names of some to make only those: pictures.sh city frozen
set -euo pipefail
# shellcheck source=examples/set-up.sh
. "$(dirname "${BASH_SOURCE[0]}")/../set-up.sh"

wanted=" $* "
configure -DCULLIS_BUILD_EXAMPLES=ON
build cullis-demo

# picture NAME SIZE ARGUMENT...
picture() {
    if [[ $wanted == "  " || $wanted == *" $1 "* ]]; then
        "$build_dir/cullis-demo" --frames 0 --picture "$root/docs/images/$1.jpg" --size "$2" "${@:3}"
    fi
}

large=1280x720 small=720x405 street=(city --seed 3)

picture city $large "${street[@]}"
picture frozen $large "${street[@]}" --keys f
picture panel $large "${street[@]}" --keys 'hm---' --click=800,400{,,,} # the fourth object there

picture mall $small mall --start 141
picture forest $small forest --start 88
picture blocks $small blocks

picture frozen-mall $small mall --start 110 --keys f
picture frozen-forest $small forest --keys f
picture map $small "${street[@]}" --keys m
picture states $small "${street[@]}" --keys 3888fv
picture overdraw $small "${street[@]}" --keys vv
picture overdraw-frustum $small "${street[@]}" --keys 1vv
picture depth $small "${street[@]}" --keys vvv
picture pyramid $small "${street[@]}" --keys 4vvvv
picture projection $small blocks --keys V
picture boxes $small blocks --blocks 5 --start 60 --keys f/u
picture occluders $small "${street[@]}" --keys uu
picture proxies $small "${street[@]}" --blocks 4 --keys 3f/uuu
picture groups $small mall --start 110 --keys 3pf/uuuu
picture cells $small mall --start 150 --keys f/U
picture capacity $small "${street[@]}" --keys 000
