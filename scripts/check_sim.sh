#!/usr/bin/env bash
# check_sim.sh FILE.c...: fails if those files, taken together, use floats, a mutable global, or any outside function
# but the pure ones of <string.h>. That rules out the heap, clocks and I/O.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

object=$(mktemp)
trap 'rm -f "$object"' EXIT

# With no floating-point registers, a float either does not compile or becomes a call that is caught below. With no
# position-independent code, constant tables of pointers are read-only data too.
gcc -std=c17 -O0 -I "$ROOT" -mgeneral-regs-only -fno-pie -no-pie -fno-stack-protector -nostdlib -r -o "$object" "$@" ||
    die "The simulation does not compile without floating point."

nm --portability "$object" | awk '
    $2 == "U" && $1 !~ /^(mem(cmp|cpy|move|set)|str(cmp|len))$/ { print "The simulation calls " $1 "."; faults++ }
    $2 ~ /^[BbCDdGgSs]$/ { print "The simulation has a mutable global, " $1 "."; faults++ }
    END { exit faults > 0 }' >&2
