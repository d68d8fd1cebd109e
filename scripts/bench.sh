#!/usr/bin/env bash
# ./dev bench: measures the server against its targets, or against another commit. docs/performance.md has the method.
# shellcheck disable=SC2016 # the variables in single quotes are jq's
set -euo pipefail
export LC_ALL=C
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/bench/measure.sh
source "$ROOT/scripts/bench/measure.sh"
# shellcheck source=scripts/web/build.sh
source "$ROOT/scripts/web/build.sh"

usage() {
    cat <<'END'
Usage: ./dev bench [OPTIONS] [PART...]

Parts (all but the last three, unless some are named; together they take about 18 minutes):
  cost       CPU and traffic for each of 1,000 players, against a bare UDP server
  capacity   6,000 players on one core, with two workers
  crowd      traffic in a room of 200
  growth     CPU and memory for each player, from 200 players to 2,000
  websocket  2,000 players through the gateway, also with stalls, and their cost beside UDP's
  rush       2,000 players connecting at once
  idle       CPU with no players
  sim        simulation steps a second
  node       a game node's cost and receipts, beside a single process's
  records    the records service, under simulated nodes worth 100,000 players
  faults     a fleet through its table of faults, with outages of 60 s and 50 random faults
  browser    the download, and the time of each frame in Chromium as a phone
  soak       memory over 20 minutes of churn

Options:
  --against REF   instead, alternate runs of cost with that commit's server, and give the ratio
  --rounds N      pairs of runs for cost, node and --against (default: 3)
  --seconds N     the window that is measured; the soak lasts 24 of them (default: 50, about one race)
  --percent N     of each number of players, for a small machine or a quick look (default: 100)
END
}

refuse() {
    say "$1"
    usage >&2
    exit 2
}

ROUNDS=3 WINDOW=50 PERCENT=100 AGAINST='' PARTS=()
while (($# > 0)); do
    case $1 in
    --rounds | --seconds | --percent)
        [[ ${2:-} =~ ^[1-9][0-9]{0,2}$ ]] || refuse "$1 takes a whole number from 1 to 999."
        case $1 in --rounds) ROUNDS=$2 ;; --seconds) WINDOW=$2 ;; *) PERCENT=$2 ;; esac
        shift
        ;;
    --against)
        AGAINST=$(git -C "$ROOT" rev-parse --quiet --verify --short "${2:-}^{commit}") || refuse "\"${2:-}\" is not a commit."
        shift
        ;;
    cost | capacity | crowd | growth | websocket | rush | idle | sim | node | records | faults | browser | soak) PARTS+=("$1") ;;
    --help | -h) usage && exit ;;
    *) refuse "There is no part or option \"$1\"." ;;
    esac
    shift
done
((PERCENT <= 160)) || refuse "--percent can be 160 at most."
[[ -z $AGAINST || ${#PARTS[@]} == 0 ]] || refuse "--against compares the cost alone, and takes no parts."
((${#PARTS[@]} > 0)) || PARTS=(cost capacity crowd growth websocket rush idle sim node records)

[[ -e /proc/self/schedstat ]] || die "The benchmark needs Linux, with /proc/PID/schedstat."
# The first and the last that are allowed. Where those are two threads of one core, choose others with taskset.
cores=$(awk '$1 == "Cpus_allowed_list:" { print $2 }' /proc/self/status)
SERVER_CORE=${cores%%[-,]*} LOAD_CORE=${cores##*[-,]}
((SERVER_CORE != LOAD_CORE)) || die "The benchmark needs two cores: one for the server, and one for its load."
ulimit -n "$(ulimit -Hn)"
add_sbin_to_path

# FLAPRACE_BENCH_BUILD names a build to use as it stands.
[[ -n ${FLAPRACE_BENCH_BUILD:-} ]] || build release -- flaprace-server flaprace-load bare_udp sim_steps simulated_nodes fleet_player
BIN=${FLAPRACE_BENCH_BUILD:-$ROOT/build/release}/bin
TOOLS=$BIN/../tests/bin
# Not in /tmp, which may be memory: the database should meet a disk.
WORK=$(mktemp -d "$BIN/../bench.XXXXXX")
trap 'stop_all; rm -rf "$WORK"' EXIT

players() {
    echo $((($1 * PERCENT + 99) / 100))
}

# rows JQ: appends to the table what JQ makes of the list of results so far, and forgets them.
rows() {
    jq -sr '
        def fixed(n): (. * pow(10; n) | round) / pow(10; n);
        def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
        def spread(n): "\(median | fixed(n)) (\(min | fixed(n)) to \(max | fixed(n)))";
        def doubts: (if any(.sound == false) then "; CLIENTS FAILED OR WERE CORRECTED" else "" end)
            + (if any(.tool_behind) then "; the load tool fell behind" else "" end);
        def row(what; figure; target; met):
            "| \(what) | \(figure) | \(target) | \(if met == null then "" elif met then "yes" else "NO" end) |";
        '"$1" --arg n "${2:-}" --arg m "${3:-}" "$WORK/results" >>"$WORK/table"
    : >"$WORK/results"
}

part_cost() {
    local count round sizes
    count=$(players 1000)
    for ((round = 1; round <= ROUNDS; round++)); do
        say "Cost, round $round of $ROUNDS"
        steady "$BIN/flaprace-server" "$count" 8 >"$WORK/pair"
        read -ra sizes < <(jq -r '"\(.payload_down) \(.payload_up)"' "$WORK/pair")
        baseline "$count" "${sizes[@]}" >>"$WORK/pair"
        jq -sc add "$WORK/pair" >>"$WORK/results"
    done
    rows 'map(.cpu / .baseline) as $ratios |
        row("Server CPU, \($n) players in rooms of 8"; "\($ratios | spread(2)) times the baseline\(doubts)"; "0.8, then 0.6"; ($ratios | median) <= 0.8),
        row("The same, for each second connected"; "\(map(.cpu * .racing_percent / 100 / .baseline) | spread(2)) times the baseline"; ""; null),
        row("The server, in µs for each second in flight"; "\(map(.cpu) | spread(1)), in flight \(map(.racing_percent) | median | round)% of the time"; ""; null),
        row("The baseline, in µs for each player-second"; "\(map(.baseline) | spread(1)), with \(.[0].payload_down) bytes down and \(.[0].payload_up) up"; ""; null),
        (map(.down) | max / 1000 | row("Download, room of 8"; "\(fixed(2)) kB/s"; "1.0"; . <= 1)),
        (map(.up) | max / 1000 | row("Upload"; "\(fixed(2)) kB/s"; "0.5"; . <= 0.5)),
        (map(.rival_delay) | median | row("Rivals drawn behind"; "\(round) ms"; "198"; . <= 198))' "$count"
}

part_capacity() {
    steady "$BIN/flaprace-server" "$(players 6000)" 8 >>"$WORK/results"
    rows 'doubts as $doubts | .[0] | row("\($n) players on one core";
        "\(.on_time | fixed(2))% of ticks on time, \(.snapshots | fixed(1)) snapshots a second, \(.core_percent | round)% of the core\($doubts)";
        "99% at 10"; .on_time >= 99 and .snapshots >= 9.9 and .sound)' "$(players 6000)"
}

part_crowd() {
    RAMP=0 steady "$BIN/flaprace-server" "$(players 200)" "$(players 200 | awk '{ print ($1 > 200 ? 200 : $1) }')" >>"$WORK/results"
    rows 'doubts as $doubts | .[0].down / 1000 | row("Download, \($n) players in a room"; "\(fixed(2)) kB/s\($doubts)"; "6"; . <= 6)' \
        "$(players 200)"
}

part_growth() {
    steady "$BIN/flaprace-server" "$(players 200)" 8 >>"$WORK/results"
    steady "$BIN/flaprace-server" "$(players 2000)" 8 >>"$WORK/results"
    rows 'doubts as $doubts | . as [$few, $many] |
        row("CPU for each player, from \($n) to \($m)"; "\($few.cpu | fixed(1)) µs, then \($many.cpu | fixed(1))\($doubts)"; "no rise"; $many.cpu <= $few.cpu),
        (($many.rss - $few.rss) / (($m | tonumber) - ($n | tonumber)) | row("Memory for each added player"; "\(fixed(1)) KiB"; "8"; . <= 8))' \
        "$(players 200)" "$(players 2000)"
}

part_websocket() {
    local count
    count=$(players 2000)
    {
        steady "$BIN/flaprace-server" "$count" 8
        TRANSPORT=websocket steady "$BIN/flaprace-server" "$count" 8
        TRANSPORT=websocket steady "$BIN/flaprace-server" "$count" 8 --stall 1000
    } >>"$WORK/results"
    rows '. as [$udp, $websocket, $stalled] |
        def holds(what): ([.] | doubts) as $doubts | row(what;
            "\(.corrections) corrections, \(.on_time | fixed(1))% of ticks on time, \(.core_percent | round)% of the core\($doubts)";
            "no corrections"; .sound);
        ($websocket | holds("\($n) players on WebSockets, on one core")),
        ($stalled | holds("The same, each stalled for 1 s every 2 to 10 s")),
        row("CPU for each of them, in µs for each second in flight";
            "\($websocket.cpu | fixed(1)), which is \($websocket.cpu / $udp.cpu | fixed(2)) times the \($udp.cpu | fixed(1)) of UDP\([$udp] | doubts)"; ""; null),
        row("Memory for each, beyond that on UDP"; "\(($websocket.rss - $udp.rss) / ($n | tonumber) | fixed(1)) KiB"; ""; null)' "$count"
}

part_rush() {
    rush "$(players 2000)" "$(players 200)" >>"$WORK/results"
    rows '.[0] |
        row("\($n) connecting at once"; "\(.joined) in rooms, the last after \(.slowest_ms / 1000 | fixed(2)) s"; "all in 5 s"; .joined == ($n | tonumber) and .slowest_ms <= 5000),
        row("\($m) who race meanwhile"; "\(.corrections) corrections, \(.disconnects) disconnects, \(.on_time | fixed(1))% of ticks on time, longest gap \(.longest_gap_ms | round) ms";
            "undisturbed"; .corrections + .disconnects == 0 and .longest_gap_ms < 200)' "$(players 2000)" "$(players 200)"
}

part_idle() {
    idle >>"$WORK/results"
    rows '.[0] | row("An empty server"; "\(fixed(2))% of a core"; "0.1"; . <= 0.1)'
}

part_sim() {
    taskset -c "$SERVER_CORE" "$TOOLS/sim_steps" >>"$WORK/results"
    rows '.[0] | to_entries[] | row("Simulation steps a second, \(.key)"; "\(.value / 1e6 | round) million"; "30"; .value >= 30e6)'
}

part_node() {
    local count round
    count=$(players 1000)
    for ((round = 1; round <= ROUNDS; round++)); do
        say "A node beside a single process, round $round of $ROUNDS"
        side_by_side "$count" >>"$WORK/results"
    done
    rows 'doubts as $doubts | [range(0; length; 2) as $i | {whole: .[$i], node: .[$i + 1]}] |
        def receipts: if any(.save_p50 == null) then "no run ended in the window"
            else "\(map(.save_p50) | spread(0)) ms; 99% within \(map(.save_p99) | spread(0))" end;
        (map(.node.cpu / .whole.cpu) | row("CPU of a game node, \($n) players"; "\(spread(2)) times that of a single process\($doubts)"; "1.1"; median <= 1.1)),
        row("The same with its broker and records service"; "\(map((.node.cpu + .node.services_cpu) / .whole.cpu) | spread(2)) times"; ""; null),
        row("From the end of a run to its receipt: single process"; map(.whole) | receipts; ""; null),
        row("The same through a node"; map(.node) | receipts; ""; null)' "$count"
}

# All the traffic at once, which also fills the boards; then each kind alone, for its share of the cost.
part_records() {
    local count traffic
    count=$(players 100000)
    start_records "$SERVER_CORE"
    drive_records "$count" "$WINDOW" all >>"$WORK/results"
    for traffic in none runs boards directory; do
        drive_records "$count" $(((WINDOW + 4) / 5)) "$traffic" >>"$WORK/results"
    done
    stop_all
    rows '. as [$all, $none, $runs, $boards, $directory] |
        def served(what; kind; alone): $all[kind] | row("\(what): \(.asked / $all.seconds | round) a second";
            "\(.failed) failed; \(.p50) ms, 99% within \(.p99); alone, \((alone.service - $none.service) * 10000 * alone.seconds / alone[kind].asked | round) µs of CPU each";
            "none fail"; .failed == 0);
        ($all | row("The records service, with \(.nodes) nodes worth \(.players) players";
            "\(.service | round)% of a core and \(.rss / 1024 | round) MiB; the last answer \(.overrun | fixed(1)) s after the last request";
            "keeps up"; .overrun < 2)),
        served("Runs"; "runs"; $runs), served("Board queries"; "boards"; $boards), served("Look-ups"; "directory"; $directory),
        row("Heartbeats alone"; "\($none.service | fixed(1))% of a core"; ""; null),
        row("The broker"; "\($all.broker | round)% of a core"; ""; null)'
}

part_faults() {
    local seed=${SEED:-$RANDOM} held=true
    install_packages faults
    OUTAGE=60 FAULTS=50 SEED=$seed CLIENTS=$(players 300) "$ROOT/tests/fleet/run.sh" "$BIN" >&2 || held=false
    echo "$held" >>"$WORK/results"
    rows 'row("The table of faults, under \($n) players"; "outages of 60 s, and 50 random faults from SEED=\($m)"; "all hold"; .[0])' \
        "$(players 300)" "$seed"
}

part_browser() {
    install_packages web slow
    install_node_modules
    build_page
    BIN=$BIN PAGE=$PAGE node "$ROOT/tests/bench/browser.js" >>"$WORK/results"
    rows '.[0] |
        row("Download before the first flap"; "\(.bytes / 1e6 | fixed(2)) MB"; "1.2"; .bytes <= 1.2e6),
        (.loading | row("The longest frame from the logo to a solo race and a turn of the phone"; "\(.longest | round) ms; \(.over_50) over 50"; "50"; .longest <= 50)),
        (.crowd | row("A frame of a race of 200"; "\(.median | fixed(1)) ms, and \(.longest | round) at most"; "8"; .median < 8))'
}

part_soak() {
    soak "$(players 1000)" $((24 * WINDOW)) >>"$WORK/results"
    rows '.[0] | row("Memory of \($n) players over \($m) s of churn";
        "\(.rss | map(. / 1024 | fixed(1) | tostring) | join(", ")) MiB; \(.went) went, \(.runs) runs saved, \(.mismatches) mismatches";
        "flat: within 3% over the second half"; .rss[-1] <= 1.03 * .rss[4])' "$(players 1000)" $((24 * WINDOW))
}

# Both servers meet this commit's load tool. Who goes first alternates, so that a drift of the machine favours neither.
part_against() {
    local source=$ROOT/build/against/$AGAINST round side
    say "Building the server of $AGAINST"
    mkdir -p "$source"
    git -C "$ROOT" archive "$AGAINST" | tar -xC "$source"
    cmake -S "$source" -B "$source/build" -G Ninja -DFLAPRACE_CLIENT=OFF --log-level=WARNING >&2
    cmake --build "$source/build" --target flaprace-server >&2
    local programs=("$BIN/flaprace-server" "$source/build/bin/flaprace-server")
    for ((round = 1; round <= ROUNDS; round++)); do
        say "Round $round of $ROUNDS"
        for side in $((round % 2)) $((1 - round % 2)); do
            steady "${programs[side]}" "$(players 1000)" 8 >"$WORK/side$side"
        done
        cat "$WORK"/side{0,1} >>"$WORK/results"
    done
    rows 'doubts as $doubts | [range(0; length; 2) as $i | .[$i:$i + 2]] as $pairs |
        (["cpu", "CPU for each player"], ["rss", "Memory"], ["down", "Download"], ["up", "Upload"]) as [$key, $name] |
        row("\($name), \($n) players"; "\($pairs | map(.[0][$key] / .[1][$key]) | spread(3)) times that of \($m)\($doubts)"; ""; null)' \
        "$(players 1000)" "$AGAINST"
}

printf '| Measure | Figure: the median, then the range | Target | Met |\n|---|---|---|---|\n' >"$WORK/table"
[[ -z $AGAINST ]] || PARTS=(against)
for part in "${PARTS[@]}"; do
    say "Measuring: $part"
    "part_$part"
done
printf '%s, %s cores, Linux %s\n\n' "$(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo)" "$CORES" "$(uname -r)"
cat "$WORK/table"
