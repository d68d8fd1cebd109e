#!/usr/bin/env bash
# /metrics as promtool reads it and as a real Prometheus scrapes it, with the alerts and the dashboard that ship.
# Its argument is the folder of the programs.
set -euo pipefail
bin=$1
here=$(dirname "${BASH_SOURCE[0]}")
monitoring=$here/../../deploy/monitoring
work=$(mktemp -d)
started=()
trap '((${#started[@]} == 0)) || kill "${started[@]}" 2>/dev/null; wait; rm -rf "$work"' EXIT

# Debian's package is only unpacked: installing it would start a Prometheus that listens on every interface.
if ! command -v prometheus >/dev/null || ! command -v promtool >/dev/null; then
    tools=${XDG_CACHE_HOME:-$HOME/.cache}/flaprace/prometheus
    if [[ ! -x $tools/usr/bin/promtool ]]; then
        command -v apt-get >/dev/null || { echo "Skipped: Prometheus is not installed." && exit 77; }
        (cd "$work" && apt-get -qq download prometheus 2>/dev/null)
        mkdir -p "$tools"
        dpkg -x "$work"/prometheus_*.deb "$tools"
    fi
    PATH=$tools/usr/bin:$PATH
fi

await() {
    for _ in {1..600}; do
        "$@" && return
        sleep 0.1
    done
    echo "Waited in vain for: $*" >&2
    cat "$work"/*.log >&2
    return 1
}

# after FILE TEXT: the address that follows TEXT in a log.
after() {
    await grep -q "$2" "$1"
    sed -n "s|.*$2\([0-9.:]*\).*|\1|p" "$1" | head -n 1
}

promtool check rules "$monitoring/alerts.yml"
promtool test rules "$here/alerts_test.yml"
# Every alert has a test.
diff <(sed -n 's/.*- alert: //p' "$monitoring/alerts.yml") <(sed -n 's/.*- alertname: //p' "$here/alerts_test.yml")

"$bin/flaprace-server" --bind 127.0.0.1 --port 0 --http 127.0.0.1:0 --public-http 127.0.0.1:0 --data-dir "$work/data" \
    --backup-every 2s --backup-keep 2 2>"$work/server.log" &
started+=($!)
game=$(after "$work/server.log" 'listening on ')
web=$(after "$work/server.log" 'info web on http://')
public=$(after "$work/server.log" 'public boards on http://')
"$bin/flaprace-load" --server "$game" --clients 6 --room-size 1 --skill 0 --seconds 120 >"$work/load.log" 2>&1 &
started+=($!)

FLEET_PORTS='0 0' "$here/../../scripts/fleet.sh" "$bin" "$work/fleet" >"$work/fleet.log" 2>&1 &
started+=($!)
records=$(after "$work/fleet.log" 'Leaderboards: *http://')
node=$(after "$work/fleet/node-a.log" 'info web on http://')

printf 'scrape_configs: [{job_name: flaprace, scrape_interval: 1s, static_configs: [{targets: ["%s", "%s", "%s"]}]}]\n' \
    "$web" "$records" "$node" >"$work/prometheus.yml"
prometheus --config.file="$work/prometheus.yml" --storage.tsdb.path="$work/tsdb" --web.listen-address=127.0.0.1:0 \
    2>"$work/prometheus.log" &
started+=($!)
prometheus=$(after "$work/prometheus.log" 'msg="Listening on" address=')

holds() {
    promtool query instant "http://$prometheus" "$1" 2>/dev/null | grep -q '=>'
}
for fact in 'flaprace_players == 6' 'flaprace_rooms == 6' 'flaprace_tick_seconds_count > 60' \
    'flaprace_tick_lateness_seconds_sum > 0' 'flaprace_round_trip_mean_seconds > 0' 'flaprace_sent_bytes_total > 0' \
    'flaprace_refusals_total{reason="banned"} == 0' 'flaprace_store_saves_waiting >= 0' \
    'flaprace_store_runs_saved_total > 0' 'flaprace_store_commit_seconds_sum > 0' 'flaprace_disk_free_bytes > 0' \
    'flaprace_backups == 2' 'flaprace_backup_age_seconds < 3' 'flaprace_backups_bytes > 0' \
    'time() - flaprace_start_time_seconds < 600' 'flaprace_resident_memory_bytes > 1e6 < 1e10' \
    'flaprace_cpu_seconds_total > 0' 'flaprace_gateway_connections_limit > 0' 'flaprace_http_connections == 1' \
    "flaprace_build_info{version=\"$("$bin/flaprace-server" --version | cut -d ' ' -f 2)\"}"; do
    await holds "$fact"
done
await holds 'flaprace_fleet_nodes{state="ready"} == 2'
await holds 'sum(flaprace_broker_connected) == 2'
for address in "$web" "$records" "$node"; do
    curl --silent --fail --noproxy '*' "http://$address/metrics" | promtool check metrics
done

status() {
    curl --silent --noproxy '*' --output /dev/null --write-out '%{http_code}' "http://$public$1"
}
[[ "$(status /api/leaderboard) $(status /metrics) $(status /healthz) $(status /readyz)" == "200 404 404 404" ]]
await holds 'flaprace_http_responses_total{listener="public-http", code="4xx"} == 3'

# A misspelt metric or label is no error to Prometheus: it only finds nothing.
jq -r '.panels[].targets[].expr | gsub("\\$instance"; ".+") | gsub("\\$__rate_interval"; "1m")' \
    "$monitoring/dashboard.json" >"$work/queries"
grep -ohE 'flaprace_[a-z_]+(\{[^}]*\})?' "$monitoring/alerts.yml" | sort -u >>"$work/queries"
jq -r '.templating.list[].query | capture("label_values\\((?<metric>.*), (?<label>.*)\\)") | "\(.metric){\(.label)!=\"\"}"' \
    "$monitoring/dashboard.json" >>"$work/queries"
while read -r query; do
    await holds "$query"
done <"$work/queries"
echo "Prometheus scraped every figure, $(wc -l <"$work/queries") queries of the alerts and the dashboard found data," \
    "and the public address shows only the boards."
