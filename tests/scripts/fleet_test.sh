#!/usr/bin/env bash
# What ./dev fleet starts and stops, with the real programs. Its argument is their folder.
# shellcheck source=tests/scripts/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"
bin=$1
export FLEET_PORTS='0 0'

# Gives each program that the script starts a stand-in, which notes its process id and then becomes the real one.
note_processes() {
    add_sbin_to_path
    program path/nats-server "echo \$\$ >>'$PWD/pids'; exec '$(command -v nats-server)' \"\$@\""
    program bin/flaprace-server "[[ \$1 != --nats ]] || echo \$\$ >>'$PWD/pids'; exec '$bin/flaprace-server' \"\$@\""
    PATH=$PWD/path:$PATH
}

expect_all_stopped() {
    local pid
    (($(wc -l <pids) >= $1))
    while read -r pid; do
        expect 1 kill -0 "$pid"
    done <pids
}

test_the_printed_command_lists_both_nodes_and_ctrl_c_stops_everything() {
    note_processes
    set -m # or a job in the background would ignore SIGINT
    "$ROOT/scripts/fleet.sh" bin "$PWD/my fleet" >log 2>&1 &
    fleet=$!
    set +m
    trap 'stop "$fleet"' EXIT
    until grep -q Ctrl-C log; do
        kill -0 "$fleet" || die "it exited: $(cat log)"
        sleep 0.1
    done
    expect 0 eval "$(sed -n 's/^Admin commands: *//p' log)"
    holds output "node-a  ready"
    holds output "node-b  ready"
    holds output "$(sed -n 's/^On the desktop:.* //p' log)"
    expect 1 "$ROOT/scripts/fleet.sh" bin "$PWD/my fleet"
    holds output "already running"
    kill -INT -- "-$fleet"
    expect 130 wait "$fleet"
    expect_all_stopped 4
}

test_a_node_that_cannot_start_is_heard_and_the_broker_is_stopped() {
    note_processes
    expect 1 "$ROOT/scripts/fleet.sh" bin "$PWD/data" --max-playres 5
    holds output "Did you mean --max-players"
    expect_all_stopped 2
}

run_all
