# shellcheck shell=bash
# What the tests of installed programs share: starting them, racing them and stopping them.
#
# A test runs in a scratch folder. One that tries another copy of the game than this build's defines its own `game`.

set -euo pipefail
# shellcheck source=tests/scripts/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/harness.sh"

# shellcheck disable=SC2034 # for the tests
BUILD=$(CDPATH='' cd -- "${1:?Name the build folder.}" && pwd)
# shellcheck disable=SC2034
ON_LOOPBACK=(FLAPRACE_BIND=127.0.0.1 FLAPRACE_PORT=0 FLAPRACE_HTTP=127.0.0.1:0 FLAPRACE_RANK_AUTOMATIC=yes)
PATIENCE_SECONDS=120
PAGE=$ROOT/build/web/page
CURL=(curl --silent --show-error --noproxy '*' --max-time "$PATIENCE_SECONDS")
declare -A running=()

SCRATCH=$(mktemp -d)
cd "$SCRATCH"
trap clean_up EXIT
trap 'exit 143' INT TERM HUP

clean_up() {
    local id
    for id in "${running[@]}"; do
        kill "$id" 2>/dev/null || true
    done
    wait
    cd /
    rm -rf --one-file-system "$SCRATCH"
}

skip() {
    echo "Skipped: $*"
    exit 77
}

needs() {
    local name
    for name; do
        has "$name" || skip "there is no $name here. ./dev test --all installs it."
    done
}

needs_the_page() {
    [[ -f $PAGE/index.html ]] || skip "the browser client has not been built. ./dev test --all builds it."
}

step() {
    echo "$* (at $SECONDS s)"
}

# game FOLDER ARGUMENT...: becomes the game, with a data folder of that name.
game() {
    exec "$BUILD/bin/flaprace" --data-dir "$SCRATCH/$1" "${@:2}"
}

# start NAME COMMAND...: runs it in the background, printing into NAME.log. A function must end in exec.
start() {
    : >"$1.log"
    "${@:2}" </dev/null >>"$1.log" 2>&1 &
    running[$1]=$!
}

# await NAME PATTERN: waits until NAME prints a match, and prints the first.
await() {
    local deadline=$((SECONDS + PATIENCE_SECONDS))
    until grep -aqP -- "$2" "$1.log"; do
        if ((SECONDS > deadline)) || ! kill -0 "${running[$1]}" 2>/dev/null; then
            grep -aqP -- "$2" "$1.log" || die "$1 did not print \"$2\": $(tail -n 40 "$1.log")"
        fi
        sleep 0.1
    done
    grep -aoP -m 1 -- "$2" "$1.log"
}

# finish NAME [SECONDS]: it exits 0 within that time.
finish() {
    local deadline=$((SECONDS + ${2:-$PATIENCE_SECONDS}))
    while kill -0 "${running[$1]}" 2>/dev/null; do
        ((SECONDS <= deadline)) || die "$1 did not end: $(tail -n 40 "$1.log")"
        sleep 0.1
    done
    wait "${running[$1]}" || die "$1 exited with $?: $(tail -n 40 "$1.log")"
    unset "running[$1]"
}

# The server has as long as Docker would give it. buildah would pass the signal on as SIGKILL, so it goes straight there.
stop_server() {
    kill -TERM "$(process_of server flaprace-server)"
    finish server 10
    holds server.log "stopped after"
}

server_address() {
    await server 'listening on \K127\.0\.0\.1:\d+'
}

# expect_the_page URL: the server there gives out the browser client that this tree built.
expect_the_page() {
    expect 0 "${CURL[@]}" --fail "$1/"
    holds output '<canvas'
    expect 0 "${CURL[@]}" --fail --compressed --output fetched.wasm "$1$(grep -oP -m 1 '[^"]*flaprace\.wasm[^"]*' output)"
    gzip -dc "$PAGE/flaprace.wasm.gz" | cmp - fetched.wasm
}

# The process that runs PROGRAM, at or below the one that NAME started.
process_of() {
    local ids=("${running[$1]}") i
    for ((i = 0; i < ${#ids[@]}; i++)); do
        if [[ $(readlink "/proc/${ids[i]}/exe") == */"$2" ]]; then
            echo "${ids[i]}"
            return
        fi
        mapfile -t -O "${#ids[@]}" ids < <(pgrep --parent "${ids[i]}")
    done
    die "$1 is not running $2."
}

# leaderboard FILE
leaderboard() {
    start board game reader --headless --connect "$(server_address)" --leaderboard
    finish board
    cp board.log "$1"
}

# race GUEST [ARGUMENT...]: Ada, with no window, invites a guest, who is started by that command with the invite last.
race() {
    local invite
    start ada game ada --headless --autopilot --skill 0 --connect "$(server_address)" --create --wait-for 2 \
        --races 1 --name Ada
    invite=$(await ada '^Room \w+: \K\S+')
    start guest "$@" --autopilot --skill 0 --races 1 --name Grace "$invite"
}

# Both are in the standings and on the server's leaderboard.
expect_results() {
    finish ada
    finish guest
    holds ada.log Grace
    leaderboard scores
    holds scores Ada
    holds scores Grace
}

# The guest is the real window, on a display of its own.
race_in_a_window() {
    local window font
    start display Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset -extension GLX
    DISPLAY=:$(await display '^\d+$')
    export DISPLAY SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=dummy \
        DBUS_SESSION_BUS_ADDRESS=disabled: FLAPRACE_TRANSCRIPT=1
    race game grace
    await guest '^scene race$' >/dev/null
    # The game does without a missing font in silence, so see that each one it names is open.
    window=$(process_of guest flaprace)
    cat "/proc/$window/maps" >open-files
    fonts_of_the_game >fonts
    while read -r font; do
        holds open-files "$font"
    done <fonts
    expect_results
}
