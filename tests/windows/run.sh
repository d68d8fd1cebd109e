#!/usr/bin/env bash
# run.sh WINDOWS_BUILD ZIP LINUX_PROGRAMS: the zip under Wine, as a player with a name outside ASCII would use it.
# What its window showed is left in WINDOWS_BUILD/screenshots.

# Hosting calls out to the router, so all of this happens on a network that has only loopback.
if [[ ${FLAPRACE_OWN_NETWORK:-} != "$$" ]]; then
    ((EUID == 0)) || as_root=--map-root-user
    FLAPRACE_OWN_NETWORK=$$ exec unshare --net ${as_root:+"$as_root"} bash "$0" "$@"
fi
unset FLAPRACE_OWN_NETWORK

zip=$(realpath "${2:?Name the zip.}")
linux=$(realpath "${3:?Name the folder of the Linux programs.}")
# shellcheck source=tests/deploy/racing.sh
source "$(dirname "${BASH_SOURCE[0]}")/../deploy/racing.sh"
# shellcheck source=tests/windows/wine.sh
source "$ROOT/tests/windows/wine.sh"

game() {
    exec "$linux/flaprace" "${@:2}" --data-dir "$SCRATCH/$1"
}

windows_game() {
    exec wine "$USER_FOLDER/Flaprace/flaprace.exe" "$@"
}

# run NAME COMMAND...
run() {
    start "$@"
    finish "$1"
}

check_the_zip() {
    local game=$USER_FOLDER/Flaprace library font
    unzip -q "$zip" -d "$USER_FOLDER"
    x86_64-w64-mingw32-objdump --private-headers "$game/flaprace.exe" >headers
    holds headers "(Windows GUI)"
    holds headers "DLL Name: KERNEL32.dll"
    while read -r library; do
        [[ -f $WINEPREFIX/drive_c/windows/system32/${library,,} ]] || die "The game needs $library, which Windows lacks."
    done < <(sed -n 's/.*DLL Name: //p' headers)
    while read -r font; do
        [[ -s $game/assets/fonts/$font ]] || die "The zip lacks $font."
    done < <(fonts_of_the_game)
    for library in fribidi harfbuzz libmicrohttpd libpng1.6 nettle qrencode raqm wslay zlib; do
        holds "$game/licences/$library.txt" Copyright
    done
    holds "$game/licences/libsdl2.txt" "Sam Lantinga"
    holds "$game/licences/fonts-quicksand.txt" "the Font Software"
}

check_the_test_programs() {
    local program
    cp -r "$BUILD/tests/bin" "$WINEPREFIX/drive_c/tests"
    for program in "$WINEPREFIX"/drive_c/tests/*.exe; do
        run "${program##*/}" wine "$program"
    done
    holds pinned_hash.exe.log ": as pinned"
    holds windows_system.exe.log PASSED
}

double_click() {
    WINEDEBUG=-all,+msgbox exec wine "$WINEPREFIX/drive_c/double_click.exe" "$1"
}

# Double-clicked inside the zip, it is run with nothing beside it, and has no stderr that anybody would see.
start_the_program_alone() {
    cp "$USER_FOLDER/Flaprace/flaprace.exe" "$BUILD/tests/double_click.exe" "$WINEPREFIX/drive_c"
    start window double_click 'C:\flaprace.exe'
    await window 'MSGBOX.*Extract the whole zip' >/dev/null
    press Return
    expect 1 wait "${running[window]}"
}

start_and_quit() {
    start window double_click "C:\\users\\$USER\\Flaprace\\flaprace.exe"
    screenshot start
    press Escape    # past the logo
    press shift+Tab # to Quit
    press Return
    finish window
    [[ -s $USER_FOLDER/AppData/Local/flaprace/identity.key ]] || die "There is no key in the user's folder."
}

race_on_a_linux_server() {
    local invite
    start server env "${ON_LOOPBACK[@]}" "$linux/flaprace-server" --data-dir server
    start ada game ada --headless --autopilot --skill 90 --connect "$(server_address)" --create --mode sprint \
        --wait-for 2 --races 1 --name Ada
    invite=$(await ada '^Room \w+: \K\S+')
    start window windows_game --autopilot --skill 90 --races 1 --name "$USER" "$invite"
    await window '^scene race$' >/dev/null
    press F3
    await window '^text Corrections' >/dev/null
    await window '^text 1\d\.\d\d$' >/dev/null # ten seconds in
    screenshot race
    finish ada
    finish window
    expect 0 grep -E " finished +$tag +$USER\$" ada.log
    expect 1 grep -a '^text Corrections [^0]' window.log
    stop_server
}

host_a_linux_guest() {
    local code
    start window windows_game --mode survival --races 1 --name "$USER"
    click "Play with friends"
    await window '^scene lobby$' >/dev/null
    code=$(await window '^text Room \K\w{6}')
    expect_the_page 127.0.0.1:4757
    run browsers "$linux/flaprace-load" --server 127.0.0.1 --transport websocket --clients 4 --room-size 4 --skill 0 \
        --seconds 15 --threshold 'runs_saved>0'
    start ada game ada --headless --autopilot --skill 0 --connect 127.0.0.1 --room "$code" --races 1 \
        --name 'Ada 🐦 عصفور' --leaderboard
    await window '^text 2 here, 1 ready' >/dev/null
    screenshot hosting
    click Ready
    await window '^scene race$' >/dev/null
    finish window
    finish ada
    expect 0 grep -E "^ +1 +[0-9]+ +$tag +$USER\$" ada.log # on the hosted leaderboard
    [[ -s $USER_FOLDER/AppData/Local/flaprace/hosted/flaprace.db ]] || die "The hosted server kept no scores."
}

ip link set lo up
step "Setting up Wine"
start_wine
step "The zip"
check_the_zip
step "The pinned hash, and the tests of common/base"
check_the_test_programs

step "A double-click on the program alone"
start_the_program_alone

step "A double-click on the game"
start_and_quit
run identity windows_game identity
read -r tag _ <identity.log
cp identity.log first-identity

step "A race with a Linux client on a Linux server"
race_on_a_linux_server
step "Hosting a Linux client"
host_a_linux_guest

step "The same identity"
run identity windows_game identity
cmp first-identity identity.log
step "Passed. See $SCREENSHOTS"
