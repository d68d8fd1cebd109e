#!/usr/bin/env bash
# What ./dev play starts and stops, with stand-ins for the game and the server that open no socket.
# shellcheck disable=SC2016 # the stand-ins' bodies are expanded when they run
# shellcheck source=tests/scripts/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# stand_ins [WHAT THE GAME DOES] [WHAT THE SERVER DOES FIRST]
stand_ins() {
    program bin/flaprace 'echo "$*" >>game; '"${1:-}"
    program bin/flaprace-server 'echo "$*" >>server; '"${2:-}"'
        trap "touch stopped; exit 0" TERM
        echo "listening on 127.0.0.1:$(($4 == 0 ? 50000 : $4))" >&2
        for _ in {1..1200}; do sleep 0.05; done'
    unset WAYLAND_DISPLAY
    export OSTYPE=linux-gnu DISPLAY=:stand-in XDG_DATA_HOME=$PWD/data
}

play() {
    "$ROOT/scripts/play.sh" bin "$@"
}

test_the_game_gets_the_users_flags_and_a_server_that_keeps_scores() {
    stand_ins
    expect 0 play --name 'Ada L'
    holds game "--connect 127.0.0.1:4757 --name Ada L"
    holds server "--data-dir $PWD/data/flaprace/local-server"
    [[ -e stopped ]]
}

test_a_mac_needs_no_x_display_and_keeps_scores_in_its_library() {
    stand_ins
    unset DISPLAY XDG_DATA_HOME
    HOME=$PWD OSTYPE=darwin24 expect 0 play
    holds server "--data-dir $PWD/Library/Application Support/flaprace/local-server"
    expect 1 grep -e --headless game
}

test_another_port_is_taken_when_the_usual_one_is_in_use() {
    stand_ins '' '(($4 == 0)) || exit 1'
    expect 0 play
    holds game "--connect 127.0.0.1:50000"
}

test_a_server_that_cannot_start_is_heard() {
    stand_ins '' 'echo "The disk is full." >&2; exit 1'
    expect 1 play
    holds output "The disk is full."
    [[ ! -e game ]]
}

test_the_server_is_stopped_when_the_game_fails() {
    stand_ins 'exit 3'
    expect 3 play
    [[ -e stopped ]]
}

test_the_server_is_stopped_when_the_script_is() {
    stand_ins 'kill $PPID; exec sleep 60'
    expect 143 play
    [[ -e stopped ]]
}

test_a_second_game_joins_the_first_ones_server() {
    stand_ins "[[ \$* == *second* ]] || '$ROOT/scripts/play.sh' bin --name second"
    expect 0 play
    holds game "--connect 127.0.0.1:4757 --name second"
    (($(wc -l <server) == 1))
}

test_no_server_is_started_for_an_address_or_an_invite() {
    stand_ins
    expect 0 play --connect 127.0.0.1:9
    expect 0 play FLAPRACE://127.0.0.1/ABCDEF
    [[ ! -e server && $(wc -l <game) -eq 2 ]]
}

test_the_games_other_commands_get_their_words_as_they_are_and_no_server() {
    stand_ins
    local command
    for command in course trace watch verify ping identity; do
        expect 0 play "$command" word
        [[ $(tail -n 1 game) == "$command word" ]]
    done
    [[ ! -e server ]]
}

test_with_no_display_it_says_so_and_leaves_nothing_behind() {
    stand_ins
    unset DISPLAY
    mkdir temporary
    TMPDIR=$PWD/temporary expect 0 play
    holds output "There is no display"
    holds game "--headless --autopilot"
    [[ -e stopped && ! -e data ]]
    rmdir temporary
}

run_all
