#!/usr/bin/env bash
# pack.sh BIN FONT LICENCES FOLDER: gathers the page in FOLDER, compressed as it will be sent.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

rm -rf "$4"
mkdir -p "$4"
cd "$4"
cp "$1"/flaprace.{js,wasm} "$ROOT"/client/web/page/*.{js,css,webmanifest} "$ROOT"/assets/{icon,ui/logo}.svg .
cp "$2" font.ttf
tail -n +1 "$3"/*.txt /usr/share/doc/{fonts-quicksand,emscripten}/copyright | sed 's|^==> .*/\(.*/.*\) <==$|== \1|' >licences.txt
code_size=$(wc -c <flaprace.wasm)
gzip -9 --no-name ./*
rsvg-convert --width 1200 --output preview.png "$ROOT/assets/preview.svg"
for size in 192 512; do
    rsvg-convert --width "$size" --output "icon-$size.png" "$ROOT/assets/icon.svg"
done
sed "s/@CODE_SIZE@/$code_size/" "$ROOT/client/web/page/index.html.in" >index.html
