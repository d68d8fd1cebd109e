#!/usr/bin/env bash
# libraries.sh PREFIX: builds the static libraries of the Windows game there, from Debian's source packages.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
# shellcheck source=scripts/libraries.sh
source "$ROOT/scripts/libraries.sh"

TARGET=x86_64-w64-mingw32
PREFIX=$1 SYSTEM=Windows COMPILER=("$TARGET-gcc" -O2) ARCHIVER=$TARGET-ar

# The releases are fixed, so that every Debian makes the same game: that of CI, and ENet's latest.
LIBRARIES=(libsdl2/bookworm libsdl2-image/bookworm libsdl2-mixer/bookworm freetype/bookworm libsdl2-ttf/bookworm
    sqlite3/bookworm libsodium/bookworm enet/trixie utf8proc/bookworm miniupnpc/bookworm cmocka/bookworm)

with_cmake() {
    cmake -S . -B out -G Ninja --toolchain "$ROOT/cmake/MinGW.cmake" --install-prefix "$PREFIX" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build out --parallel "$CORES" --target install
}

# Direct3D 9 and 11 are on every Windows, and SDL's own drawing is there for when neither works.
make_libsdl2() {
    sed -i 's/^project(SDL2 C CXX)/project(SDL2 C)/' CMakeLists.txt # none of its C++ is for Windows
    with_cmake -DSDL_{SHARED,TEST,OPENGL,OPENGLES,VULKAN,SENSOR,POWER,LOCALE,VIRTUAL_JOYSTICK}=OFF
    describe sdl2 "$(echo -l{SDL2,user32,gdi32,winmm,imm32,ole32,oleaut32,version,uuid,advapi32,setupapi,shell32,dinput8})" \
        "-I\${prefix}/include/SDL2"
}

# The game makes its own samples, so no decoder is wanted.
make_libsdl2-mixer() {
    archive SDL2_mixer '-Iinclude -Isrc -Isrc/codecs' src/*.c src/codecs/load_*.c
    cp include/SDL_mixer.h "$PREFIX/include/SDL2"
    describe SDL2_mixer -lSDL2_mixer '' sdl2
}

make_freetype() {
    with_cmake -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
    describe freetype2 -lfreetype
}

make_libsdl2-ttf() {
    ln -s "$PREFIX/include/freetype2" freetype2
    archive SDL2_ttf -Ifreetype2 SDL_ttf.c
    cp SDL_ttf.h "$PREFIX/include/SDL2"
    describe SDL2_ttf -lSDL2_ttf '' 'freetype2 sdl2'
}

make_sqlite3() {
    archive_sqlite ''
}

make_libsodium() {
    autoreconf --install
    ./configure --host "$TARGET" --prefix "$PREFIX" --enable-minimal --disable-shared --disable-dependency-tracking \
        CC="$TARGET-gcc" CFLAGS=-O2
    make -C src -j "$CORES" install
    describe libsodium -lsodium -DSODIUM_STATIC
}

make_enet() {
    archive_enet ''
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
    cp include/cmocka.h "$PREFIX/include"
    describe cmocka -lcmocka -DCMOCKA_STATIC
}

build_libraries "${LIBRARIES[@]}"
