#!/usr/bin/env bash
# play.sh BIN_FOLDER [CLIENT FLAG...]: runs the game against a local server that lasts only as long as it does.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

bin=$1
shift
scratch=''
started='' # the server
client=''
address=''
note='' # tells a second ./dev play where the first one's server is

clean_up() {
    trap '' INT TERM HUP
    stop "$client" "$started"
    [[ -z $note ]] || rm -f "$note"
    [[ -z $scratch ]] || rm -rf "$scratch"
}

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] || on_macos
}

# The same folder as path_user_data() in common/base/os.
user_data() {
    if [[ ${XDG_DATA_HOME:-} == /* ]]; then
        echo "$XDG_DATA_HOME/flaprace"
    elif on_macos; then
        echo "$HOME/Library/Application Support/flaprace"
    else
        echo "${HOME:?is not set, so there is nowhere to keep scores}/.local/share/flaprace"
    fi
}

# start_server PORT FLAG...
start_server() {
    start_listening "$scratch/server.log" 'listening on ' "$bin/flaprace-server" --bind 127.0.0.1 --port "$@" &&
        address=$found
}

give_up() {
    cat "$scratch/server.log" >&2
    die "The local server did not start."
}

# The scores are kept, so only one server can have their folder at a time.
start_lasting_server() {
    local data owner
    data=$(user_data)/local-server
    if read -r owner address 2>/dev/null <"$data/address" && kill -0 "$owner" 2>/dev/null; then
        say "Joining the server of the ./dev play that is already running, at $address."
        return
    fi
    mkdir -p "$data"
    start_server 4757 --data-dir "$data" || start_server 0 --data-dir "$data" || give_up
    note=$data/address
    echo "$started $address" >"$note"
    say "The local server is at $address, and keeps its scores in $data."
}

# Anything but a race needs no server.
case ${1:-} in
course | trace | watch | verify | ping | identity) exec "$bin/flaprace" "$@" ;;
esac

needs_server=true
names_room=false
headless=false
shopt -s nocasematch
for argument in "$@"; do
    case $argument in
    --help | -h | --version) exec "$bin/flaprace" "$@" ;;
    --connect | --connect=*) needs_server=false ;;
    *flaprace://*) needs_server=false names_room=true ;;
    --room | --room=* | --create | --quick) names_room=true ;;
    --headless) headless=true ;;
    esac
done

trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM
scratch=$(mktemp -d)

if ! $headless && ! has_display; then
    say "There is no display, so here is one short race on autopilot, over real UDP."
    headless=true
fi
# Ours go first, so that the user's flags override them.
if $headless; then
    $names_room || set -- --quick "$@"
    set -- --headless --autopilot --skill 35 --races 1 --leaderboard --data-dir "$scratch/player" "$@"
fi
if $needs_server; then
    if $headless; then
        start_server 0 --data-dir "$scratch/server" --rank-automatic --bot-skill 30 || give_up
    else
        start_lasting_server
    fi
    set -- --connect "$address" "$@"
fi

# In the background, because a shell acts on signals only between commands and in `wait`.
"$bin/flaprace" "$@" &
client=$!
status=0
wait "$client" || status=$?
client=''
((status == 0)) || exit "$status"
