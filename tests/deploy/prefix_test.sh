#!/usr/bin/env bash
# A fresh clone of the last commit, installed under another prefix and then deleted: the server and the window race.
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/racing.sh"

PREFIX="$SCRATCH/my games"

game() {
    exec "$PREFIX/bin/flaprace" --data-dir "$SCRATCH/$1" "${@:2}"
}

needs git Xvfb pgrep
[[ -e $ROOT/.git ]] || skip "this copy of the source is not a git checkout."

step "Building a clone"
expect 0 git clone --quiet "$ROOT" clone
# Not optimised, which takes a third of the time and installs the same files.
expect 0 cmake -S clone -B clone/build -G Ninja -DFLAPRACE_TESTS=OFF -DCMAKE_BUILD_TYPE=None
expect 0 cmake --build clone/build --parallel "$CORES"
expect 0 cmake --install clone/build --prefix "$PREFIX"
! grep -vF "$PREFIX/" clone/build/install_manifest.txt || die "Those were installed outside the prefix."
# The game would fall back on the art of the tree that it was built from.
rm -rf clone

step "Racing"
start server env "${ON_LOOPBACK[@]}" "$PREFIX/bin/flaprace-server"
race_in_a_window
stop_server
step "Passed"
