#!/usr/bin/env bash
# build_and_run.sh COMPILER LEVEL [EMULATOR]: builds pinned_hash.c and the simulation that way, and runs it.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

for tool in "$1" "${@:3}"; do
    if ! has "$tool"; then
        say "$tool is missing; ./dev test --all installs it."
        [[ -n ${CI:-} ]] && exit 1
        exit 77 # CTest shows it as skipped
    fi
done

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
program=$folder/pinned_hash
export NODE_PATH=/usr/share/nodejs EMCC_CFLAGS="-sSINGLE_FILE -sEXIT_RUNTIME" # for emcc alone
"$1" "$2" -std=c17 -Wall -Wextra -Wconversion -Werror ${3:+-static} -I "$ROOT" -o "$program" \
    "$ROOT/tests/cross/pinned_hash.c" "$ROOT"/common/sim/{.,modes}/*.c
"${@:3}" "$program"
