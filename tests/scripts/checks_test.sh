#!/usr/bin/env bash
# The checks of the design's rules, shown to fail on trees that break them.
# shellcheck source=tests/scripts/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# includes FILE HEADER
includes() {
    mkdir -p "tree/$(dirname "$1")"
    echo "#include $2" >>"tree/$1"
}

test_includes_that_follow_the_arrows_pass() {
    includes common/sim/run.c '"common/sim/run.h"'
    includes common/base/os/posix/file.c '<unistd.h>'
    includes common/net/transport/link.c '<enet/enet.h>'
    includes client/screens/menu/menu.c '<SDL.h>'
    includes client/hosting/main.c '"server/server.h"'
    includes client/load/app/main.c '"server/server.h"'
    expect 0 "$ROOT/scripts/check_includes.sh" tree
}

test_each_include_against_the_arrows_is_named() {
    local file header
    while read -r file header; do
        rm -rf tree
        includes "$file" '<stdint.h>'
        includes "$file" "$header"
        expect 1 "$ROOT/scripts/check_includes.sh" tree
        holds output "$file:2: "
        holds output "${header:1:${#header}-2}"
    done <<'END'
common/sim/run.c <stdlib.h>
common/sim/run.h "common/base/text/text.h"
common/sim/run.c "common/sim/../base/text.h"
common/base/text/text.c <unistd.h>
common/base/os/posix/file.c "common/sim/run.h"
common/wire/bits.c "common/net/transport/link.h"
common/net/transport/link.c "common/sim/rules.h"
server/rooms/room.c "server/store/store.h"
server/rooms/room.c <sqlite3.h>
server/rooms/room.c <enet/enet.h>
server/store/store.c <server/rooms/room.h>
client/play/play.c <SDL.h>
client/gfx/text.c "client/play/play.h"
client/screens/menu/menu.c "common/wire/message.h"
client/app/main.c "server/config.h"
client/load/app/main.c <SDL.h>
END
}

test_only_one_file_of_the_game_may_include_the_server() {
    includes client/hosting/host.c '"server/server.h"'
    includes client/hosting/main.c '"server/server.h"'
    expect 1 "$ROOT/scripts/check_includes.sh" tree
    holds output "only one file"
}

test_a_new_folder_must_be_given_its_rules() {
    includes server/extras/extra.c '<stdint.h>'
    expect 1 "$ROOT/scripts/check_includes.sh" tree
    holds output "is in no part"
}

test_a_circle_of_folders_or_of_calls_is_named() {
    includes server/b/three.c '"common/a/one.h"'
    includes client/c/four.c '"server/b/three.h"'
    includes common/a/one.c '"common/a/two.h"'
    echo 'void two(void); void one(void) { two(); }' >one.c
    echo 'void two(void) {}' >two.c
    echo 'void one(void); void two(void) { one(); }' >back.c
    gcc -c one.c two.c back.c
    expect 0 "$ROOT/scripts/check_cycles.sh" tree one.o two.o
    expect 1 "$ROOT/scripts/check_cycles.sh" tree one.o back.o
    holds output "back.o"
    includes common/a/five.c '"client/c/six.h"'
    expect 1 "$ROOT/scripts/check_cycles.sh" tree one.o two.o
    holds output "server/b"
}

test_a_pure_simulation_passes() {
    echo 'static const char *const NAMES[] = {"a", "b"}; const char *name(int i) { return NAMES[i]; }' >sim.c
    expect 0 "$ROOT/scripts/check_sim.sh" sim.c
}

test_floats_the_heap_output_and_globals_are_each_caught() {
    local code
    while read -r code; do
        printf '#include <stdio.h>\n#include <stdlib.h>\n%s\n' "$code" >sim.c
        gcc -fsyntax-only sim.c
        expect 1 "$ROOT/scripts/check_sim.sh" sim.c
        holds output "The simulation"
    done <<'END'
int scale(int x) { return (int)(x * 1.7); }
void *room(void) { return malloc(8); }
void speak(void) { puts("hello"); }
int count(void) { static int calls; return ++calls; }
int level = 3;
END
}

run_all
