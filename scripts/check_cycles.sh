#!/usr/bin/env bash
# check_cycles.sh FOLDER OBJECT...: fails if folders of that tree include each other in a circle, or if any of the
# objects, or of the members of those that are archives, call each other in one.
set -euo pipefail

# The modes are one unit with the simulation, and each system's folder is one with the headers that it fills in.
folder_arrows() {
    (cd "$1" && grep -rHoE '^#include "[^"]+"' --include='*.[ch]' common server client) |
        sed -E 's#/[^/]+:\#include "# #; s#/[^/]+"$##; s#(common/sim)/modes#\1#g; s#(common/base/os)/[a-z]+#\1#g'
}

call_arrows() {
    nm --portability --print-file-name "$@" | awk '
        $3 == "U" { uses[$1, $2] }
        $3 ~ /^[BDRT]$/ { home[$2] = $1 }
        END { for (use in uses) { split(use, pair, SUBSEP); if (pair[2] in home) print pair[1], home[pair[2]] } }'
}

folder_arrows "$1" | tsort >/dev/null
call_arrows "${@:2}" | tsort >/dev/null
