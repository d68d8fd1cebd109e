#!/usr/bin/env bash
# How ./dev installs packages, on a pretend machine: its PATH holds nothing but stand-ins and a few plain tools.
# shellcheck source=tests/scripts/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

# machine USER_ID [PROGRAM...]: one with xdotool and xclip but no Xvfb. Its programs only write down how they were called.
machine() {
    local name
    program bin/id "echo $1"
    for name in xdotool xclip "${@:2}"; do
        program "bin/$name" "echo $name \"\$*\" >>calls"
    done
    for name in env grep; do
        ln -s "$(command -v "$name")" bin/
    done
}

install_for_tests() (
    PATH=$PWD/bin
    install_packages test
)

test_root_installs_only_what_is_missing() {
    machine 0 apt-get
    expect 0 install_for_tests
    holds output "Installing: xvfb"
    holds calls "update"
    grep -q 'install .*recommends xvfb$' calls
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

test_a_mistyped_command_is_refused_before_anything_is_installed() {
    expect 2 "$ROOT/dev" tset
    holds output 'There is no command "tset"'
    expect 2 "$ROOT/dev" test --everything
    expect 0 "$ROOT/dev" --help
}

run_all
