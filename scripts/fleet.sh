#!/usr/bin/env bash
# fleet.sh BIN_FOLDER DATA_FOLDER [GAME NODE FLAG...]: runs a broker, a records service and two game nodes on loopback,
# until it is interrupted. Each one's data and log are in DATA_FOLDER, and the data lasts. FLEET_PORTS has the
# ports that it tries first, for the game and for the boards.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

bin=$1
server=$bin/flaprace-server
data=$2
shift 2
read -r game_port web_port <<<"${FLEET_PORTS:-4757 4758}"
broker=''
records=''
nodes=''
started=''

# The nodes go first, so that their last runs still reach the database.
clean_up() {
    trap '' INT TERM HUP
    # shellcheck disable=SC2086 # each is a list of process ids
    stop $started $nodes $records $broker
}

give_up() {
    cat "$data/$1.log" >&2
    die "The fleet did not start: $1 failed."
}

# start_member NAME TEXT FLAG...
start_member() {
    start_listening "$data/$1.log" "$2" "$server" --nats "$url" --key-file "$data/fleet.key" --data-dir "$data/$1" \
        --bind 127.0.0.1 "${@:3}"
}

# start_node NAME PORT FLAG...
start_node() {
    start_member "$1" 'listening on ' --role game --node-name "$1" --http 127.0.0.1:0 --port "${@:2}" &&
        nodes="$nodes $started"
}

start_records() {
    start_member records 'web on http://' --role records --public-address "$link" "$@" && records=$started
}

await_nodes() {
    local tries
    for ((tries = 0; tries < 300; tries++)); do
        [[ $("$server" admin nodes --data-dir "$data/records" 2>&1 | grep -c '^node-.* ready') != 2 ]] || return 0
        sleep 0.1
    done
    cat "$data"/*.log >&2
    die "The game nodes did not join the fleet."
}

add_sbin_to_path
mkdir -p "$data"
if "$server" admin help --data-dir "$data/records" >/dev/null 2>&1; then
    die "A fleet is already running in $data."
fi
[[ -f $data/fleet.key ]] || "$server" make-key "$data/fleet.key" >/dev/null

trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

start_listening "$data/broker.log" 'client connections on ' nats-server --addr 127.0.0.1 --port -1 ||
    give_up broker
broker=$started
url=nats://$found
start_node node-a "$game_port" "$@" || start_node node-a 0 "$@" || give_up node-a
link=$found
start_node node-b 0 --public-address "$link" "$@" || give_up node-b
start_records --http "127.0.0.1:$web_port" || start_records --http 127.0.0.1:0 || give_up records
boards=$found
started=''
await_nodes

say "A broker, a records service and two game nodes are running. Their data and logs are in $data."
if grep -q 'play in a browser' "$data/node-a.log"; then
    echo "In a browser:    http://$link/"
else
    say "There is no page for browsers. To have one, first run: ./dev web --build"
fi
printf 'On the desktop:  %q --connect %s\n' "$bin/flaprace" "$link"
echo "Leaderboards:    http://$boards/"
printf 'Admin commands:  %q admin nodes --data-dir %q\n' "$server" "$data/records"
say "Ctrl-C stops them all."
wait
