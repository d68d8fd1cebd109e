#!/usr/bin/env bash
# zip.sh PROGRAM LIBRARY_PREFIX PAGE ZIP: packs the game with its art, its fonts, the browser client that it hosts,
# and the licences of all that is in it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

program=$1
prefix=$2
page=$3
zip=$4
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
game=$stage/Flaprace

# add_licence PACKAGE: of one that is installed here.
add_licence() {
    cp "/usr/share/doc/$1/copyright" "$game/licences/$1.txt"
}

# The ones that the game asks for, from wherever their packages put them.
add_fonts() {
    local name found
    while read -r name; do
        found=$(dpkg-query --search "/usr/share/fonts/*/$name" | sed -n 1p)
        cp "${found#*: }" "$game/assets/fonts"
        add_licence "${found%%: *}"
    done < <(fonts_of_the_game)
}

# Debian's files point at the well-known licences instead of repeating them.
add_common_licences() {
    local name
    mkdir "$game/licences/common-licenses"
    for name in /usr/share/common-licenses/*; do
        if grep -qsF "$name" "$game"/licences/*.txt; then
            cp "$name" "$game/licences/common-licenses/${name##*/}.txt"
        fi
    done
}

mkdir "$game"
x86_64-w64-mingw32-strip -o "$game/flaprace.exe" "$program"
cp "$ROOT/deploy/windows/README.txt" "$game"
cp -r "$ROOT/assets" "$prefix/licences" "$game"
rm -r "$game/assets/web"
cp -r "$page" "$game/assets/page"
mkdir -p "$game/assets/fonts"
add_fonts
add_licence mingw-w64-common # these two are the C runtime, which is linked in
add_licence gcc-mingw-w64-base
add_common_licences

chmod -R u=rwX,go=rX "$game"
(cd "$stage" && zip --quiet --recurse-paths -9 -X game.zip Flaprace)
mkdir -p "$(dirname "$zip")"
mv "$stage/game.zip" "$zip"
