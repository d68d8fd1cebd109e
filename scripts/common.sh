# shellcheck shell=bash
# What ./dev and .ci/run share: installing packages, building, and running tests. Progress goes to stderr.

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

# is_present PACKAGE SIGN: see packages.txt.
is_present() {
    case $2 in
    command:*) has "${2#*:}" && return ;;
    library:*) pkg-config --exists "${2#*:}" 2>/dev/null && return ;;
    *) has apt-get || return 0 ;; # only the package manager could tell
    esac
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# install_packages GROUP...: installs what those groups of packages.txt lack, or names it where there is no apt.
install_packages() {
    local group package sign missing=()
    while read -r group package sign; do
        if [[ -n $group && " $* " == *" $group "* ]] && ! is_present "$package" "$sign"; then
            missing+=("$package")
        fi
    done <"$ROOT/scripts/packages.txt"
    ((${#missing[@]} > 0)) || return 0

    has apt-get || die "Install your system's packages for these, as Debian names them, and try again: ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if (($(id -u) == 0)); then
        say "Installing: ${missing[*]}"
    else
        has sudo || die "There is no sudo here. As root, run: apt-get install ${missing[*]}"
        say "Installing with sudo: ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    # One broken source fails the whole update, though the packages may well come from the others.
    "${apt[@]}" update >&2 || say "The package lists could not all be updated; going on with those there are."
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 || die "Could not install: ${missing[*]}"
}

# configure NAME [CMAKE FLAG...]: sets up build/NAME. FLAPRACE_WERROR=ON in the environment makes warnings errors.
configure() {
    local folder=$ROOT/build/$1
    shift
    [[ -f $folder/CMakeCache.txt ]] || set -- -G Ninja "$@"
    if has ccache; then
        set -- -DCMAKE_C_COMPILER_LAUNCHER=ccache "$@"
    fi
    cmake -S "$ROOT" -B "$folder" --log-level=WARNING ${FLAPRACE_WERROR:+"-DFLAPRACE_WERROR=$FLAPRACE_WERROR"} "$@" >&2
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
    ctest --test-dir "$ROOT/build/$1" --parallel "$CORES" --output-on-failure --no-tests=error "${@:2}"
}
