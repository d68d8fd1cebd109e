#!/usr/bin/env bash
# The benchmark runs and fills its table. What the figures are is no test's business. Its argument is the folder of the
# programs.
set -euo pipefail
root=$(dirname "${BASH_SOURCE[0]}")/../..
[[ -e /proc/self/schedstat && $(nproc) -ge 2 ]] || { echo "Skipped: it needs Linux and two cores." && exit 77; }

table=$(FLAPRACE_BENCH_BUILD=$1/.. "$root/scripts/bench.sh" --percent 2 --seconds 2 --rounds 1 cost rush idle sim node records)
echo "$table"
for row in 'Server CPU, 20 players in rooms of 8 | [0-9.]* (' 'Upload | 0\.[0-9]* kB/s' '40 connecting at once | 40 in rooms' \
    'An empty server | [0-9.]*% of a core' 'steps a second, feast | [0-9]* million' \
    'game node, 20 players | [0-9.]* (' 'Runs: [1-9][0-9]* a second | [0-9]* failed'; do
    grep -q "$row" <<<"$table" || { echo "No row matches: $row" && exit 1; }
done
