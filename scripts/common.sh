# shellcheck shell=bash
# What ./dev and .ci/run share: installing packages, building, and running programs and tests.
# Progress goes to stderr.
# Like dev and play.sh, it must suit macOS: bash 3.2, where an empty array counts as unset, and BSD's tools.

ROOT=$(CDPATH='' cd -- "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
CORES=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

say() {
    printf 'dev: %s\n' "$*" >&2
}

die() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# stop PID...: ends each of these children in turn, and waits for it. An empty one is passed over.
stop() {
    local pid
    for pid in "$@"; do
        if [[ -n $pid ]]; then
            kill "$pid" 2>/dev/null || true
            wait "$pid" 2>/dev/null || true
        fi
    done
}

# start_listening LOG TEXT COMMAND...: runs it until its log has a loopback address after TEXT. Sets `found` to that and
# `started` to its process id. Fails if it exits instead.
start_listening() {
    local tries
    : >"$1"
    set -m # in a process group of its own, Ctrl-C misses it, and its caller stops it in its turn
    "${@:3}" </dev/null >>"$1" 2>&1 &
    started=$!
    set +m
    for ((tries = 0; tries < 600; tries++)); do
        found=$(sed -n "s|.*$2\(127\.0\.0\.1:[0-9][0-9]*\).*|\1|p" "$1")
        [[ -z $found ]] || return 0
        kill -0 "$started" 2>/dev/null || break
        sleep 0.05
    done
    stop "$started"
    started=''
    return 1
}

# Debian keeps nats-server and some network tools where only root's PATH looks.
add_sbin_to_path() {
    PATH=$PATH:/usr/sbin:/sbin
}

version() {
    sed -n 's/^project(flaprace VERSION \([0-9.]*\).*/\1/p' "$ROOT/CMakeLists.txt"
}

fonts_of_the_game() {
    sed -n 's/.*"\([[:alnum:]-]*\.ttf\)".*/\1/p' "$ROOT/client/gfx/freetype/font_files.c"
}

# is_present PACKAGE SIGN: see packages.txt.
is_present() {
    case $2 in
    command:*) has "${2#*:}" && return ;;
    library:*) pkg-config --exists "${2#*:}" 2>/dev/null && return ;;
    *) has apt-get || return 0 ;; # only the package manager could tell
    esac
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

on_macos() {
    [[ $OSTYPE == darwin* ]]
}

# rows_of GROUP...: the package and the sign of each of their rows in packages.txt.
rows_of() {
    local group row
    while read -r group row; do
        if [[ -n $group && " $* " == *" $group "* ]]; then
            echo "$row"
        fi
    done <"$ROOT/scripts/packages.txt"
}

# install_packages GROUP...: installs what those groups lack, or names it where there is neither apt nor Homebrew.
install_packages() {
    if on_macos; then install_with_homebrew "$@"; else install_with_apt "$@"; fi
}

install_with_homebrew() {
    has brew || die "On macOS the packages come from Homebrew. Install it from https://brew.sh, and try again."
    local installed package sign formula missing=()
    installed=$(brew list -1) || die "Homebrew could not list what it has installed."
    while read -r package sign; do
        formula=$(awk -v package="$package" '$1 == package { print $2 }' "$ROOT/scripts/homebrew.txt")
        [[ -n $formula ]] || die "This command needs Linux, for Debian's package $package."
        if [[ $formula != - ]] && ! grep -qxF "$formula" <<<"$installed" &&
            ! { [[ $sign == command:* ]] && has "${sign#*:}"; }; then
            missing+=("$formula")
        fi
    done < <(rows_of "$@")
    if ((${#missing[@]} > 0)); then
        say "Installing with Homebrew: ${missing[*]}"
        brew install "${missing[@]}" >&2 || die "Could not install: ${missing[*]}"
    fi
    # Homebrew keeps its SQLite out of the way of Apple's, which is older and built to other defaults.
    PKG_CONFIG_PATH=$(brew --prefix)/opt/sqlite/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    export PKG_CONFIG_PATH
}

install_with_apt() {
    local package sign missing=()
    while read -r package sign; do
        is_present "$package" "$sign" || missing+=("$package")
    done < <(rows_of "$@")
    ((${#missing[@]} > 0)) || return 0

    has apt-get || die "Install your system's packages for these, as Debian names them, and try again: ${missing[*]}"
    local elevate=(env)
    if (($(id -u) == 0)); then
        say "Installing: ${missing[*]}"
    else
        has sudo || die "There is no sudo here. As root, run: apt-get install ${missing[*]}"
        say "Installing with sudo: ${missing[*]}"
        elevate=(sudo env)
    fi
    local apt=("${elevate[@]}" DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One broken source fails the whole update, though the packages may well come from the others.
    "${apt[@]}" update >&2 || say "The package lists could not all be updated; going on with those there are."
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || die "Could not install: ${missing[*]}"
    # That package leaves a broker running, now and at each boot. The scripts here start their own.
    if [[ " ${missing[*]} " == *" nats-server "* ]] && has systemctl; then
        "${elevate[@]}" systemctl disable --now nats-server >&2 || say "The service nats-server could not be turned off."
    fi
}

# configure NAME [CMAKE FLAG...]: sets up build/NAME. FLAPRACE_WERROR=ON in the environment makes warnings errors.
# FLAPRACE_DEFAULT_SERVER is passed on even when empty, or CMake would remember that of an earlier build.
configure() {
    local folder=$ROOT/build/$1
    shift
    [[ -f $folder/CMakeCache.txt ]] || set -- -G Ninja "$@"
    if has ccache; then
        set -- -DCMAKE_C_COMPILER_LAUNCHER=ccache "$@"
    fi
    cmake -S "$ROOT" -B "$folder" --log-level=WARNING "-DFLAPRACE_DEFAULT_SERVER=${FLAPRACE_DEFAULT_SERVER:-}" \
        ${FLAPRACE_WERROR:+"-DFLAPRACE_WERROR=$FLAPRACE_WERROR"} "$@" >&2
}

# build NAME [CMAKE FLAG...] [-- TARGET...]
build() {
    local settings=()
    while (($# > 0)) && [[ $1 != -- ]]; do
        settings+=("$1")
        shift
    done
    configure "${settings[@]}"
    (($# == 0)) || set -- --target "${@:2}"
    cmake --build "$ROOT/build/${settings[0]}" --parallel "$CORES" "$@" >&2
}

build_fuzzers() {
    CC=clang build fuzz -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 -DFLAPRACE_CLIENT=OFF \
        -DFLAPRACE_SANITIZE=address,undefined,fuzzer-no-link -- fuzzers
}

# run_tests NAME [CTEST FLAG...]
run_tests() {
    add_sbin_to_path
    ctest --test-dir "$ROOT/build/$1" --parallel "$CORES" --output-on-failure --no-tests=error "${@:2}"
}
