# shellcheck shell=bash
# Builds static libraries for another system from Debian's source packages. Its user sets PREFIX, SYSTEM (in words),
# COMPILER (an array, with its flags) and ARCHIVER, and defines make_NAME for each package.
# shellcheck source=scripts/debian_sources.sh
source "$ROOT/scripts/debian_sources.sh"

# archive NAME FLAGS FILE.c...: for a library that is a few files, of which its own build would make much more.
archive() {
    local flags
    read -ra flags <<<"$2"
    mkdir -p out
    # shellcheck disable=SC2016 # the inner shell expands them
    printf '%s\n' "${@:3}" |
        xargs -P "$CORES" -I {} sh -c 'exec "$@" -c "$0" -o "out/$(echo "$0" | tr / _).o"' {} \
            "${COMPILER[@]}" -DNDEBUG -I "$PREFIX/include" -I "$PREFIX/include/SDL2" "${flags[@]}"
    rm -f "$PREFIX/lib/lib$1.a"
    "$ARCHIVER" rcs "$PREFIX/lib/lib$1.a" out/*.o
}

# describe MODULE LINKER_FLAGS [COMPILER_FLAGS [REQUIRED_MODULES]]: for pkg-config, with all that a static link needs.
describe() {
    cat >"$PREFIX/lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..
Name: $1
Description: $1 for Flaprace on $SYSTEM
Version: $(dpkg-parsechangelog --show-field Version)
Requires: ${4:-}
Libs: -L\${prefix}/lib $2
Cflags: -I\${prefix}/include ${3:-}
END
}

# archive_enet FLAGS: without its platform layer, whose place common/net/transport/enet_platform.c takes.
archive_enet() {
    archive enet "-Iinclude $1" callbacks.c compress.c host.c list.c packet.c peer.c protocol.c
    cp -r include/enet "$PREFIX/include"
}

make_libsdl2-image() {
    archive SDL2_image '-DLOAD_SVG -DSDL_IMAGE_SAVE_PNG=0 -DSDL_IMAGE_SAVE_JPG=0' IMG*.c
    cp SDL_image.h "$PREFIX/include/SDL2"
    describe SDL2_image -lSDL2_image '' sdl2
}

# archive_sqlite FLAGS: its one source file is put together by tools that run on this machine.
archive_sqlite() {
    ./configure --disable-tcl --disable-readline
    make sqlite3.c
    archive sqlite3 "-DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_ENABLE_MATH_FUNCTIONS $1" sqlite3.c
    cp sqlite3.h "$PREFIX/include"
    describe sqlite3 -lsqlite3
}

build_library() {
    local name=${1%/*} status
    say "Building for $SYSTEM: $name"
    fetch_source "$1" "$work" "$work/$name"
    # Not in a condition, where the shell would carry on past a step that fails.
    set +e
    (
        set -e
        cd "$work/$name"
        "make_$name"
        [[ $name == cmocka ]] || print_licences >"$PREFIX/licences/$name.txt"
    ) >"$work/log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 40 "$work/log" >&2
        die "Could not build $name for $SYSTEM."
    fi
}

# build_libraries PACKAGE/RELEASE...: each is built again only when its recipe has changed.
build_libraries() {
    local library recipe
    mkdir -p "$PREFIX"/{include,lib/pkgconfig,licences,recipes}
    exec 9>"$PREFIX/lock"
    flock 9
    work=$(mktemp -d)
    chmod go+rx "$work" # apt downloads as a user of its own
    trap 'rm -rf "$work"' EXIT
    for library in "$@"; do
        recipe="$library $(declare -f "make_${library%/*}")"
        if [[ $(cat "$PREFIX/recipes/${library%/*}" 2>/dev/null) != "$recipe" ]]; then
            build_library "$library"
            echo "$recipe" >"$PREFIX/recipes/${library%/*}"
        fi
    done
}
