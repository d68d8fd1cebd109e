# shellcheck shell=bash
# What the tests of the scripts share. Each function named test_* runs in a shell and an empty folder of its own.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

# expect STATUS COMMAND...: runs it, leaving all that it printed in the file `output`.
expect() {
    local status=0
    "${@:2}" >output 2>&1 || status=$?
    ((status == $1)) || die "${*:2} exited with $status, not $1: $(cat output)"
}

# holds FILE TEXT
holds() {
    grep -qF -- "$2" "$1" || die "expected \"$2\" in $1: $(cat "$1")"
}

# program PATH BODY: makes a stand-in for a program.
program() {
    mkdir -p "$(dirname "$1")"
    printf '#!%s\n%s\n' "$BASH" "$2" >"$1"
    chmod +x "$1"
}

run_all() {
    local name folder status failures=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        (
            set -euo pipefail
            cd "$folder"
            "$name"
        )
        status=$?
        rm -rf "$folder"
        if ((status == 0)); then echo "ok      $name"; else echo "FAILED  $name"; fi
        failures=$((failures + status))
    done
    ((failures == 0))
}
