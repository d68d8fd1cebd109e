#!/usr/bin/env bash
# fuzz.sh BUILD_FOLDER SECONDS [LIBFUZZER FLAG...]: runs every fuzz target for that long, one to a core. Each goes on
# from its corpus in BUILD_FOLDER/corpus, beside which its log and any input that broke it are left.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
folder=$1
flags=(-max_total_time="$2" -max_len=4096 -timeout=30 -print_final_stats=1 "${@:3}")
export UBSAN_OPTIONS=print_stacktrace=1

fuzz() {
    local program=$folder/tests/bin/fuzz_$1 corpus=$folder/corpus/$1
    mkdir -p "$corpus"
    if "${program}_seeds" "$corpus" >"$corpus.log" 2>&1 &&
        "$program" "${flags[@]}" -artifact_prefix="$corpus-" "$corpus" >>"$corpus.log" 2>&1; then
        printf '%s: nothing found in %s runs\n' "$1" "$(sed -n 's/^stat::number_of_executed_units: *//p' "$corpus.log")"
    else
        tail -n 80 "$corpus.log" >&2
        die "$1 failed. To see it again, give $program the file named above."
    fi
}

running=()
status=0
for source in "$ROOT"/tests/fuzz/*_fuzz.c; do
    if ((${#running[@]} >= CORES)); then
        wait "${running[0]}" || status=1
        running=("${running[@]:1}")
    fi
    fuzz "$(basename "$source" _fuzz.c)" &
    running+=($!)
done
for job in "${running[@]}"; do
    wait "$job" || status=1
done
exit "$status"
