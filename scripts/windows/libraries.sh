#!/usr/bin/env bash
# libraries.sh PREFIX: builds the static libraries of the Windows game there, from Debian's source packages.
# A library is built again only when its recipe has changed.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
# shellcheck source=scripts/debian_sources.sh
source "$ROOT/scripts/debian_sources.sh"

prefix=$1
TARGET=x86_64-w64-mingw32

# The releases are fixed, so that every Debian makes the same game: that of CI, and ENet's latest.
LIBRARIES=(libsdl2/bookworm libsdl2-image/bookworm libsdl2-mixer/bookworm freetype/bookworm libsdl2-ttf/bookworm
    sqlite3/bookworm libsodium/bookworm enet/trixie utf8proc/bookworm miniupnpc/bookworm cmocka/bookworm)

with_cmake() {
    cmake -S . -B out -G Ninja --toolchain "$ROOT/cmake/MinGW.cmake" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build out --parallel "$CORES" --target install
}

# archive NAME FLAGS FILE.c...: for a library that is a few files, of which its own build would make much more.
archive() {
    local flags
    read -ra flags <<<"$2"
    mkdir out
    # shellcheck disable=SC2016 # the inner shell expands them
    printf '%s\n' "${@:3}" |
        xargs -P "$CORES" -I {} sh -c 'exec "$@" -c "$0" -o "out/$(basename "$0" .c).o"' {} \
            "$TARGET-gcc" -O2 -DNDEBUG -I "$prefix/include" -I "$prefix/include/SDL2" "${flags[@]}"
    rm -f "$prefix/lib/lib$1.a"
    "$TARGET-ar" rcs "$prefix/lib/lib$1.a" out/*.o
}

# describe MODULE LINKER_FLAGS [COMPILER_FLAGS [REQUIRED_MODULES]]: for pkg-config, with all that a static link needs.
describe() {
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..
Name: $1
Description: $1 for Flaprace on Windows
Version: $(dpkg-parsechangelog --show-field Version)
Requires: ${4:-}
Libs: -L\${prefix}/lib $2
Cflags: -I\${prefix}/include ${3:-}
END
}

# Direct3D 9 and 11 are on every Windows, and SDL's own drawing is there for when neither works.
make_libsdl2() {
    sed -i 's/^project(SDL2 C CXX)/project(SDL2 C)/' CMakeLists.txt # none of its C++ is for Windows
    with_cmake -DSDL_{SHARED,TEST,OPENGL,OPENGLES,VULKAN,SENSOR,POWER,LOCALE,VIRTUAL_JOYSTICK}=OFF
    describe sdl2 "$(echo -l{SDL2,user32,gdi32,winmm,imm32,ole32,oleaut32,version,uuid,advapi32,setupapi,shell32,dinput8})" \
        "-I\${prefix}/include/SDL2"
}

make_libsdl2-image() {
    archive SDL2_image '-DLOAD_SVG -DSDL_IMAGE_SAVE_PNG=0 -DSDL_IMAGE_SAVE_JPG=0' IMG*.c
    cp SDL_image.h "$prefix/include/SDL2"
    describe SDL2_image -lSDL2_image '' sdl2
}

# The game makes its own samples, so no decoder is wanted.
make_libsdl2-mixer() {
    archive SDL2_mixer '-Iinclude -Isrc -Isrc/codecs' src/*.c src/codecs/load_*.c
    cp include/SDL_mixer.h "$prefix/include/SDL2"
    describe SDL2_mixer -lSDL2_mixer '' sdl2
}

make_freetype() {
    with_cmake -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
    describe freetype2 -lfreetype
}

make_libsdl2-ttf() {
    ln -s "$prefix/include/freetype2" freetype2
    archive SDL2_ttf -Ifreetype2 SDL_ttf.c
    cp SDL_ttf.h "$prefix/include/SDL2"
    describe SDL2_ttf -lSDL2_ttf '' 'freetype2 sdl2'
}

# Its one source file is put together by tools that run on this machine.
make_sqlite3() {
    ./configure --disable-tcl --disable-readline
    make sqlite3.c
    archive sqlite3 '-DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_ENABLE_MATH_FUNCTIONS' sqlite3.c
    cp sqlite3.h "$prefix/include"
    describe sqlite3 -lsqlite3
}

make_libsodium() {
    autoreconf --install
    ./configure --host "$TARGET" --prefix "$prefix" --enable-minimal --disable-shared --disable-dependency-tracking \
        CC="$TARGET-gcc" CFLAGS=-O2
    make -C src -j "$CORES" install
    describe libsodium -lsodium -DSODIUM_STATIC
}

# Without its platform layer, whose place common/net/transport/enet_platform.c takes.
make_enet() {
    archive enet -Iinclude callbacks.c compress.c host.c list.c packet.c peer.c protocol.c
    cp -r include/enet "$prefix/include"
    describe libenet '-lenet -lws2_32'
}

make_utf8proc() {
    with_cmake
    describe libutf8proc -lutf8proc -DUTF8PROC_STATIC
}

make_miniupnpc() {
    with_cmake -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
    describe miniupnpc '-lminiupnpc -lws2_32 -liphlpapi' -DMINIUPNP_STATICLIB
}

# Only the tests link it.
make_cmocka() {
    archive cmocka "-Iinclude $(echo -DHAVE_{MALLOC_H,INTTYPES_H,SIGNAL_H,IO_H}) -DCMOCKA_STATIC" src/cmocka.c
    cp include/cmocka.h "$prefix/include"
    describe cmocka -lcmocka -DCMOCKA_STATIC
}

build_library() {
    local name=${1%/*} status
    say "Building for Windows: $name"
    fetch_source "$1" "$work" "$work/$name"
    # Not in a condition, where the shell would carry on past a step that fails.
    set +e
    (
        set -e
        cd "$work/$name"
        "make_$name"
        [[ $name == cmocka ]] || print_licences >"$prefix/licences/$name.txt"
    ) >"$work/log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 40 "$work/log" >&2
        die "Could not build $name for Windows."
    fi
}

mkdir -p "$prefix"/{include,lib/pkgconfig,licences,recipes}
exec 9>"$prefix/lock"
flock 9
work=$(mktemp -d)
chmod go+rx "$work" # apt downloads as a user of its own
trap 'rm -rf "$work"' EXIT

for library in "${LIBRARIES[@]}"; do
    recipe="$library $(declare -f "make_${library%/*}")"
    if [[ $(cat "$prefix/recipes/${library%/*}" 2>/dev/null) != "$recipe" ]]; then
        build_library "$library"
        echo "$recipe" >"$prefix/recipes/${library%/*}"
    fi
done
