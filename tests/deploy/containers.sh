# shellcheck shell=bash
# Stands in for a container engine. A container's own command, variables and volumes run in a sandbox that has a
# read-only root and an address of its own. The programs are this build's and this machine's, in place of images.
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"

SUBNET=192.0.2
declare -A addresses=()

# go_private ARGUMENT...: given the test's arguments, runs it again on a network that leads nowhere, with its own mounts.
go_private() {
    if [[ ${2:-} != --private ]]; then
        needs bwrap curl ip jq nats-server
        /usr/bin/python3 -c 'import yaml' 2>/dev/null || skip "there is no python3-yaml here. ./dev test --all installs it."
        local unshare=(unshare --net --mount)
        ((EUID == 0)) || unshare+=(--map-root-user)
        "${unshare[@]}" true || skip "it needs root or user namespaces."
        clean_up
        exec "${unshare[@]}" bash "$ROOT/tests/deploy/${0##*/}" "$BUILD" --private
    fi
    mount -t tmpfs tmpfs /run
    echo "127.0.0.1 localhost" >hosts
    mount --bind hosts /etc/hosts
    ip link set lo up
    ip link add switch up type bridge
    ip address add "$SUBNET.1/24" dev switch
    install -D "$BUILD/bin/flaprace-server" image/bin/flaprace-server
}

# create pod|service NAME FILE: see container.py.
create() {
    /usr/bin/python3 "$ROOT/tests/deploy/container.py" "containers/$2" "$@"
    [[ -z ${addresses[$2]:-} ]] || return 0
    local number=$((10 + ${#addresses[@]}))
    addresses[$2]=$SUBNET.$number
    ip netns add "$2"
    ip link add "port$number" up master switch type veth peer name eth0 netns "$2"
    printf '%s\n' "address add ${addresses[$2]}/24 dev eth0" "link set eth0 up" "link set lo up" | ip -netns "$2" -batch -
}

# point HOSTS NAME: those host names lead to that container.
point() {
    echo "${addresses[$2]} $1" >>hosts
}

# run NAME [COMMAND...]: becomes the container's own command, or another one in the same surroundings.
run() {
    local command=("${@:2}")
    (($# > 1)) || mapfile -d '' command <"containers/$1/command"
    exec ip netns exec "$1" bwrap --die-with-parent --unshare-pid --as-pid-1 --cap-drop ALL --ro-bind /usr /usr \
        --ro-bind image /usr/local --symlink usr/bin /bin --symlink usr/lib /lib --symlink usr/lib64 /lib64 --dev /dev \
        --proc /proc --ro-bind hosts /etc/hosts --ro-bind "$ROOT/deploy/config" /etc/flaprace \
        --clearenv --setenv PATH /usr/local/bin:/usr/bin:/usr/sbin --args 3 --remount-ro / --chdir / \
        "${command[@]}" 3<"containers/$1/options"
}

# inside NAME COMMAND...: as `docker exec` and `kubectl exec`.
inside() (
    run "$@"
)

# remove NAME...: kills those containers.
remove() {
    local name
    for name; do
        kill "${running[$name]}"
        wait "${running[$name]}" || true
        unset "running[$name]"
    done
}

# eventually COMMAND...: waits until it succeeds, leaving what it printed in the file `output`.
eventually() {
    local deadline=$((SECONDS + PATIENCE_SECONDS))
    until "$@" >output 2>&1; do
        ((SECONDS <= deadline)) || die "$(tail -n 8 ./*.log)"$'\n'"Waited in vain for $*: $(cat output)"
        sleep 0.2
    done
}

# The server takes every setting of that container, and knows every variable.
expect_good_settings() {
    expect 0 inside "$1" flaprace-server check-config
    ! grep "not settings" output || die "$1 has variables that the server does not know."
}

# lists_nodes RECORDS NODE...
lists_nodes() {
    local listed node
    listed=$(inside "$1" flaprace-server admin nodes) || return
    for node in "${@:2}"; do
        grep -F "$node" <<<"$listed" || return
    done
}

# find_node FIELD NODE...: prints the one that has a count above 0 in that field of its own status.
find_node() {
    local node
    for node in "${@:2}"; do
        if inside "$node" flaprace-server admin status --json | jq -e ".$1 > 0" >/dev/null; then
            echo "$node"
            return
        fi
    done
    return 1
}

# enter NAME ADDRESS FLAG...: that player gets into a room, whose code is printed.
enter() {
    start "${1,}" game "$1" --headless --autopilot --skill 0 --races 1 --name "$1" --connect "${@:2}"
    (await "${1,}" '^Room \K\w+')
}

# start_a_race ADDRESS ADDRESS: Ada makes a room at one, and Grace joins it from the other. So a node must send one of
# them on, by the address that the other node was given. In a fleet's first second, its nodes do not yet know each other.
start_a_race() {
    enter Ada "$1" --create --wait-for 2 >code
    eventually enter Grace "$2" --room "$(cat code)"
}

# expect_a_whole_race BOARDS_URL: each flew until they crashed, and is on the board. Had the race been cut short, they
# would have entered the room a second time, on the other node, and raced there.
expect_a_whole_race() {
    local name
    for name in Ada Grace; do
        finish "${name,}"
        if [[ $(sed '/^Race /q' "${name,}.log" | grep -c '^Room ') != 1 ]] || ! grep -q " crashed .* $name$" "${name,}.log"; then
            die "$name's race was cut short: $(cat "${name,}.log")"
        fi
        expect 0 "${CURL[@]}" --fail "$1"
        holds output "$name"
    done
}
