#!/usr/bin/env bash
# Every check that reads the source without running it. All of them run, so one pass shows everything to mend.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/web/build.sh
source "$ROOT/scripts/web/build.sh"
cd "$ROOT"

sources() {
    find . \( -path ./build -o -path ./node_modules -o -name '.?*' \) -prune -o -type f -name "$1" -print0
}

check_format() {
    sources '*.[ch]' | xargs -0 clang-format --dry-run --Werror
}

check_scripts() {
    sources '*.sh' | xargs -0 shellcheck --external-sources dev .ci/run deploy/debian/{postinst,prerm,postrm} &&
        sources '*.py' | xargs -0 flake8 --max-line-length 120
}

check_includes() {
    scripts/check_includes.sh .
}

check_cycles() {
    # The build has the simulation as one unit, which would hide a circle.
    mkdir -p build/sim
    (cd build/sim && gcc -std=c17 -c -I "$ROOT" "$ROOT"/common/sim/{.,modes}/*.c)
    find build/release/{common,server,client} -name 'lib*.a' ! -name libsim.a ! -name libenet.a -print0 |
        xargs -0 scripts/check_cycles.sh . build/sim/*.o
}

check_sim() {
    scripts/check_sim.sh common/sim/*.c common/sim/modes/*.c
}

# tidy BUILD_FOLDER: the files on stdin. The filter drops the count of warnings that were suppressed in system headers.
tidy() {
    xargs -0 -n 2 -P "$CORES" clang-tidy -p "$1" --quiet 2>&1 | sed '/^[0-9]* warnings\{0,1\} generated\.$/d'
}

check_tidy() {
    sources '*.c' | grep -zvE '/windows/|/(client|os)/web/' | tidy build/release
}

check_tidy_windows() {
    sources '*.c' | grep -z /windows/ | tidy build/windows-check
}

# What only a browser runs, against Emscripten's C library and its build of SDL.
check_tidy_web() {
    clang-tidy --quiet client/web/*.c common/base/os/web/*.c -- -std=gnu17 -I . -DSDL_DISABLE_IMMINTRIN_H \
        --target=wasm32-unknown-emscripten --sysroot "$(em-config CACHE)/sysroot" -isystem "$WEB_LIBRARIES/include/SDL2"
}

check_javascript() {
    npx eslint . && npx tsc
}

failed=()
for check in format scripts includes cycles sim tidy tidy_windows tidy_web javascript; do
    say "Checking: $check"
    "check_$check" || failed+=("$check")
done
((${#failed[@]} == 0)) || die "Failed: ${failed[*]}"
say "All checks passed."
