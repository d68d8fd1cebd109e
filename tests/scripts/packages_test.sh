#!/usr/bin/env bash
# How ./dev installs packages, on a pretend machine: its PATH holds nothing but stand-ins and a few plain tools.
# shellcheck disable=SC2016 # the stand-ins' bodies are expanded when they run
# shellcheck source=tests/scripts/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# machine USER_ID [PROGRAM...]: one with all that the tests need but Xvfb. Its programs only write down their calls.
machine() {
    local name
    program bin/id "echo $1"
    program bin/dpkg-query 'case $* in *dissononce) echo installed ;; esac'
    for name in xdotool xclip nats-server "${@:2}"; do
        program "bin/$name" "echo $name \"\$*\" >>calls"
    done
    for name in env grep; do
        ln -s "$(command -v "$name")" bin/
    done
}

install_for_tests() (
    PATH=$PWD/bin OSTYPE=linux-gnu
    install_packages test
)

# mac INSTALLED...: a machine whose Homebrew has those. It has a cmake from elsewhere.
mac() {
    local name
    program bin/brew "case \$1 in
        list) printf '%s\\n' $* ;;
        --prefix) echo /opt/homebrew ;;
        *) echo brew \"\$*\" >>calls && [[ ! -e offline ]] ;;
        esac"
    program bin/cmake 'echo "cmake $* with $PKG_CONFIG_PATH" >>calls'
    program bin/getconf 'echo 2'
    for name in awk dirname grep sed; do
        ln -s "$(command -v "$name")" bin/
    done
}

dev_on_mac() {
    PATH=$PWD/bin OSTYPE=darwin24 PKG_CONFIG_PATH='' "$BASH" "$ROOT/dev" "$@"
}

test_root_installs_only_what_is_missing() {
    machine 0 apt-get
    expect 0 install_for_tests
    holds output "Installing: xvfb"
    holds calls "update"
    grep -q 'install .*recommends xvfb$' calls
}

test_the_broker_is_not_left_running_as_a_service() {
    machine 0 apt-get systemctl
    expect 0 install_for_tests
    [[ $(<calls) != *systemctl* ]]
    rm bin/nats-server
    expect 0 install_for_tests
    holds calls "systemctl disable --now nats-server"
}

test_anyone_else_is_told_before_sudo_is_used() {
    machine 1000 apt-get sudo
    expect 0 install_for_tests
    holds output "Installing with sudo: xvfb"
    grep -q '^sudo .*install .* xvfb$' calls
}

test_without_sudo_the_command_to_run_is_given() {
    machine 1000 apt-get
    expect 1 install_for_tests
    holds output "As root, run: apt-get install xvfb"
}

test_without_apt_the_packages_are_named() {
    machine 0
    expect 1 install_for_tests
    holds output "try again: xvfb"
}

test_nothing_is_run_when_nothing_is_missing() {
    machine 1000 apt-get sudo Xvfb
    expect 0 install_for_tests
    [[ ! -e calls ]]
}

test_a_failed_install_stops_the_command() {
    machine 0
    program bin/apt-get 'exit 100'
    expect 1 install_for_tests
    holds output "Could not install: xvfb"
}

test_a_mac_takes_what_it_lacks_from_homebrew_and_builds() {
    mac ninja sdl2_image
    expect 0 dev_on_mac build
    holds calls "brew install pkgconf libsodium sqlite utf8proc sdl2 libraqm "
    holds calls " font-dejavu"
    holds calls "flaprace-load with /opt/homebrew/opt/sqlite/lib/pkgconfig"
}

test_a_mac_that_has_everything_installs_nothing_to_test() {
    mac "$(awk '!/^#/ { printf "%s ", $2 }' "$ROOT/scripts/homebrew.txt")"
    program bin/ctest 'echo ctest >>calls'
    expect 0 dev_on_mac test
    holds calls ctest
    expect 1 grep '^brew' calls
}

test_a_mac_is_told_what_stops_a_command() {
    mac
    expect 1 dev_on_mac package
    holds output "needs Linux"
    [[ ! -e calls ]]
    touch offline
    expect 1 dev_on_mac build
    holds output "Could not install: ninja"
    rm bin/brew
    expect 1 dev_on_mac build
    holds output "https://brew.sh"
}

test_the_default_server_reaches_cmake_but_never_a_test() {
    mac
    program bin/ctest :
    export FLAPRACE_DEFAULT_SERVER=race.example
    expect 0 dev_on_mac build
    holds calls " -DFLAPRACE_DEFAULT_SERVER=race.example "
    expect 0 dev_on_mac test
    holds calls " -DFLAPRACE_DEFAULT_SERVER= "
}

test_a_mistyped_command_is_refused_before_anything_is_installed() {
    expect 2 "$ROOT/dev" tset
    holds output 'There is no command "tset"'
    expect 2 "$ROOT/dev" test --everything
    expect 0 "$ROOT/dev" --help
}

run_all
