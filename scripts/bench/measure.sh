# shellcheck shell=bash
# The measurements of scripts/bench.sh. Each prints one JSON object. The server has one core, and its load another.
# They need BIN, TOOLS, WORK, WINDOW, SERVER_CORE and LOAD_CORE.

# The players arrive over this long, and the window opens once the last of them is past the countdown.
RAMP=6
WARM_UP=$((RAMP + 4))

# Sprint keeps every bird flying until the finish, so most of the server's work is for players who are in a race.
RACING=(--mode sprint --skill 60 --quiet --json --seed 1)

TRANSPORT=udp
ROLE=whole # or game, for the one node of a fleet
STARTED=()

stop_all() {
    ((${#STARTED[@]} == 0)) || kill "${STARTED[@]}" 2>/dev/null || true
    wait
    STARTED=()
}

# logged TEXT [NAME]: the address that follows TEXT in the server's log, or in that one, once it is there.
logged() {
    local log=$WORK/${2:-server}.log
    for _ in {1..200}; do
        grep -qs "$1" "$log" && break
        sleep 0.05
    done
    sed -n "s|.*$1\([0-9.:]*\).*|\1|p" "$log" | grep . || die "The ${2:-server} did not start: $(<"$log")"
}

# start_records CORES: a broker on the load's core, and a records service on those. Sets NATS, BROKER_PID and RECORDS_PID.
start_records() {
    rm -rf "$WORK"/{records,records.log,broker.log,fleet.key}
    "$BIN/flaprace-server" make-key "$WORK/fleet.key" >/dev/null
    taskset -c "$LOAD_CORE" nats-server --addr 127.0.0.1 --port -1 2>"$WORK/broker.log" &
    BROKER_PID=$!
    STARTED+=("$BROKER_PID")
    NATS=nats://$(logged 'client connections on ' broker)
    taskset -c "$1" "$BIN/flaprace-server" --role records --nats "$NATS" --key-file "$WORK/fleet.key" \
        --data-dir "$WORK/records" --http 127.0.0.1:0 2>"$WORK/records.log" &
    RECORDS_PID=$!
    STARTED+=("$RECORDS_PID")
    logged 'web on http://' records >/dev/null
}

# start_server PROGRAM PLAYERS: on a new database. Sets SERVER_PID, WORKERS, GAME and WEB.
start_server() {
    local fleet=()
    if [[ $ROLE == game ]]; then
        start_records "$LOAD_CORE"
        fleet=(--role game --nats "$NATS" --key-file "$WORK/fleet.key")
    fi
    WORKERS=$((($2 + 3999) / 4000))
    rm -rf "$WORK/data"
    : >"$WORK/server.log"
    # As a variable, which the server of an older commit ignores.
    FLAPRACE_PLAY_HTTP=127.0.0.1:0 taskset -c "$SERVER_CORE" "$1" --bind 127.0.0.1 --port 0 --http 127.0.0.1:0 --data-dir "$WORK/data" \
        --max-players "$2" --workers "$WORKERS" --rank-automatic "${fleet[@]}" 2>"$WORK/server.log" &
    SERVER_PID=$!
    STARTED+=("$SERVER_PID")
    GAME=$(logged 'listening on ')
    [[ $TRANSPORT == udp ]] || GAME=$(logged 'gateway on ')
    WEB=$(logged 'web on http://')
}

# Of all its threads, in the kernel too.
cpu_microseconds() {
    cat /proc/"$1"/task/*/schedstat | awk '{ sum += $1 } END { printf "%.0f", sum / 1000 }'
}

resident_kib() {
    awk '$1 == "VmRSS:" { print $2 }' "/proc/$1/status"
}

# The server as it is now. A tick is on time if it begins within 4 ms of when it is due.
reading() {
    local cpu now services=0
    [[ $ROLE != game ]] || services=$(($(cpu_microseconds "$BROKER_PID") + $(cpu_microseconds "$RECORDS_PID")))
    cpu=$(cpu_microseconds "$SERVER_PID")
    now=$EPOCHREALTIME
    curl -sSf --noproxy '*' "http://$WEB/metrics" | awk -v cpu="$cpu" -v services="$services" -v now="$now" \
        -v rss="$(resident_kib "$SERVER_PID")" '
        $1 == "flaprace_tick_lateness_seconds_bucket{le=\"0.004\"}" { on_time = $2 }
        $1 == "flaprace_tick_lateness_seconds_count" { ticks = $2 }
        $1 == "flaprace_report_age_seconds" { age = $2 }
        END { printf "{\"cpu\": %s, \"services\": %s, \"rss\": %s, \"on_time\": %s, \"ticks\": %s, \"at\": %.4f}\n",
            cpu, services, rss, on_time, ticks, now - age }'
}

# load FLAG...: a threshold that fails is for the table to show, so only a missing report is an error.
load() {
    taskset -c "$LOAD_CORE" "$BIN/flaprace-load" --server "$GAME" --transport "$TRANSPORT" "${RACING[@]}" "$@" || true
}

# Ticks that were skipped altogether count as late. Part of one may fall outside the window at either end.
# shellcheck disable=SC2016 # the variables are jq's
ON_TIME='def on_time($a; $b): 100 * ($b.on_time - $a.on_time) / ([$b.ticks - $a.ticks, (($b.at - $a.at) * 60 - 2) * $workers] | max);'

# steady PROGRAM PLAYERS ROOM_SIZE [LOAD FLAG...]: figures over a window in which everybody has arrived.
steady() {
    local second=0 sample
    start_server "$1" "$2"
    while read -r sample; do
        if ((++second == WARM_UP || second == WARM_UP + WINDOW)); then
            reading
            echo "$sample"
        fi
    done < <(load --clients "$2" --room-size "$3" --ramp "$RAMP" --seconds $((WARM_UP + WINDOW + 1)) "${@:4}" \
        --samples /dev/fd/3 3>&1 >"$WORK/report") >"$WORK/window"
    stop_all
    jq -sc --argjson workers "$WORKERS" "$ON_TIME"'
        . as [$a, $from, $b, $to, $report] | def grew(key): $to[key] - $from[key];
        grew("player_seconds") as $racing | {
            cpu: (($b.cpu - $a.cpu) / $racing),
            services_cpu: (($b.services - $a.services) / $racing),
            core_percent: (($b.cpu - $a.cpu) / grew("elapsed_seconds") / 10000),
            racing_percent: (100 * $racing / grew("elapsed_seconds") / $to.clients),
            on_time: on_time($a; $b),
            snapshots: (grew("snapshots") / $racing),
            down: (grew("racing_bytes_down") / $racing),
            up: (grew("racing_bytes_up") / $racing),
            payload_down: (grew("bytes_down") / grew("datagrams_down") - 28 | round),
            payload_up: (grew("bytes_up") / grew("datagrams_up") - 28 | round),
            rss: $b.rss,
            rival_delay: $report.rival_delay_ms_p50,
            save_p50: $report.save_ms_p50,
            save_p99: $report.save_ms_p99,
            corrections: $report.corrections,
            sound: ($report.passed and $report.corrections == 0 and $report.disconnects == 0),
            tool_behind: $report.tool_behind
        }' "$WORK/window" "$WORK/report" || die "The run with $2 players gave no figures: $(<"$WORK/server.log")"
}

# side_by_side PLAYERS: a single process, then a game node, as steady gives them. They share the server's core at the
# same time, so whatever else the machine is doing slows both alike.
side_by_side() {
    local role sides=()
    for role in whole game; do
        mkdir -p "$WORK/$role"
        in_folder "$WORK/$role" "$role" "$1" >"$WORK/$role/figures" &
        sides+=($!)
    done
    wait "${sides[0]}" && wait "${sides[1]}"
    cat "$WORK"/{whole,game}/figures
}

# in_folder FOLDER ROLE PLAYERS: for a subshell.
in_folder() {
    trap stop_all EXIT
    WORK=$1 ROLE=$2 steady "$BIN/flaprace-server" "$3" 8
}

# drive_records PLAYERS SECONDS TRAFFIC: what simulated nodes see of the records service that is running, and the percent
# of a core that it and its broker take.
drive_records() {
    local line
    while read -r line; do
        echo "[$EPOCHREALTIME, $(cpu_microseconds "$RECORDS_PID"), $(cpu_microseconds "$BROKER_PID")]"
        [[ $line == ready ]] || echo "$line"
    done < <(taskset -c "$LOAD_CORE" "$TOOLS/simulated_nodes" "$NATS" "$WORK/fleet.key" "$@") >"$WORK/window"
    jq -sec --argjson rss "$(resident_kib "$RECORDS_PID")" --argjson seconds "$2" '. as [$a, $b, $seen] |
        def percent(i): ($b[i] - $a[i]) / $seconds / 10000;
        $seen + {seconds: $seconds, overrun: ($b[0] - $a[0] - $seconds), service: percent(1), broker: percent(2), rss: $rss}' \
        "$WORK/window" || die "The simulated nodes gave no figures: $(<"$WORK/records.log")"
}

# baseline PLAYERS BYTES_DOWN BYTES_UP: its CPU for the 40 datagrams of one player's second.
baseline() {
    local seconds=$((WINDOW < 15 ? WINDOW : 15)) second=0 pid port moved
    mkfifo "$WORK/bare"
    taskset -c "$SERVER_CORE" "$TOOLS/bare_udp" server "$1" "$2" $((seconds + 2)) >"$WORK/bare" &
    pid=$!
    STARTED+=("$pid")
    {
        read -r port
        taskset -c "$LOAD_CORE" "$TOOLS/bare_udp" players "$1" "$3" $((seconds + 2)) "$port" &
        STARTED+=($!)
        while read -r moved; do
            if ((++second == 1 || second == seconds + 1)); then
                echo "$(cpu_microseconds "$pid") $moved"
            fi
        done
    } <"$WORK/bare" >"$WORK/window"
    rm "$WORK/bare"
    stop_all
    jq -sc '{baseline: (40 * (.[2] - .[0]) / (.[3] - .[1]))}' "$WORK/window"
}

# The percent of a core that a server takes with no players.
idle() {
    local before
    start_server "$BIN/flaprace-server" 1000
    sleep 1
    before=$(cpu_microseconds "$SERVER_PID")
    sleep "$WINDOW"
    jq -n "($(cpu_microseconds "$SERVER_PID") - $before) / $WINDOW / 10000"
    stop_all
}

# rush PLAYERS RACERS: the first connect all at once, while the others are in flight.
rush() {
    local racers
    start_server "$BIN/flaprace-server" $(($1 + $2))
    load --clients "$2" --seconds 16 >"$WORK/racers" &
    racers=$!
    sleep 6
    reading >"$WORK/window"
    load --clients "$1" --seconds 8 --ramp 0 --seed 2 >"$WORK/report"
    reading >>"$WORK/window"
    wait "$racers"
    stop_all
    jq -sc --argjson workers "$WORKERS" "$ON_TIME"'. as [$a, $b, $crowd, $racers] | {
        joined: $crowd.join_count, slowest_ms: $crowd.join_ms_max, on_time: on_time($a; $b),
        corrections: $racers.corrections, disconnects: $racers.disconnects, longest_gap_ms: $racers.gap_ms_max
    }' "$WORK/window" "$WORK/report" "$WORK/racers"
}

# soak PLAYERS SECONDS: the server's memory at each tenth of the time, with every client gone in a minute on average.
soak() {
    local second=0
    start_server "$BIN/flaprace-server" $((2 * $1))
    while read -r _; do
        ((++second % ($2 / 10) != 0)) || resident_kib "$SERVER_PID"
    done < <(load --clients "$1" --ramp "$RAMP" --seconds $(($2 + 1)) --churn 60 --mode survival,sprint,feast \
        --room-size 8:3,quick --board-queries 1 --samples /dev/fd/3 3>&1 >"$WORK/report") >"$WORK/window"
    stop_all
    jq -sc '.[-1] as $report | {rss: .[:-1], went: ($report.left + $report.vanished), runs: $report.runs_saved,
        mismatches: $report.mismatches}' "$WORK/window" "$WORK/report"
}
