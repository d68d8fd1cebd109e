#!/usr/bin/env bash
# libraries.sh PREFIX: builds the static libraries of the Windows game there, from Debian's source packages.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
# shellcheck source=scripts/libraries.sh
source "$ROOT/scripts/libraries.sh"

TARGET=x86_64-w64-mingw32
PREFIX=$1 SYSTEM=Windows COMPILER=("$TARGET-gcc" -O2) ARCHIVER=$TARGET-ar

# The releases are fixed, so that every Debian makes the same game. Each library comes after those that it needs.
LIBRARIES=(libsdl2/bookworm libsdl2-image/bookworm libsdl2-mixer/bookworm
    zlib/bookworm libpng1.6/bookworm freetype/bookworm harfbuzz/bookworm fribidi/bookworm raqm/trixie qrencode/trixie
    sqlite3/bookworm libsodium/bookworm enet/trixie utf8proc/bookworm miniupnpc/bookworm
    libmicrohttpd/bookworm wslay/trixie nettle/bookworm cmocka/bookworm)

with_cmake() {
    cmake -S . -B out -G Ninja --toolchain "$ROOT/cmake/MinGW.cmake" --install-prefix "$PREFIX" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF "$@"
    cmake --build out --parallel "$CORES" --target install
}

# with_autotools FOLDER [OPTION...]: builds and installs only that folder of the package.
with_autotools() {
    ./configure --host "$TARGET" --prefix "$PREFIX" --disable-shared --disable-dependency-tracking "${@:2}" \
        CC="$TARGET-gcc" CFLAGS=-O2
    make -C "$1" -j "$CORES" install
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

make_zlib() {
    archive z '' adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
    cp zlib.h zconf.h "$PREFIX/include"
    describe zlib -lz
}

# The emoji font's pictures are PNG.
make_libpng1.6() {
    rm pngtest.c
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    archive png '' png*.c
    cp png.h pngconf.h pnglibconf.h "$PREFIX/include"
    describe libpng -lpng '' zlib
}

make_freetype() {
    with_cmake "-DCMAKE_PREFIX_PATH=$PREFIX" -DFT_REQUIRE_PNG=ON -DFT_DISABLE_{ZLIB,BZIP2,HARFBUZZ,BROTLI}=ON
    describe freetype2 -lfreetype "-I\${prefix}/include/freetype2" libpng
}

# It is C++, but built this way it needs nothing of that language's library. Only the frame thread shapes text.
make_harfbuzz() {
    ln -s "$PREFIX/include/freetype2" freetype2
    archive harfbuzz '-Ifreetype2 -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHAVE_FREETYPE -DHB_MINI -DHB_NO_MT' \
        src/harfbuzz.cc
    cp src/hb*.h "$PREFIX/include"
    describe harfbuzz -lharfbuzz '' freetype2
}

make_fribidi() {
    with_autotools lib --enable-static --disable-debug
    describe fribidi -lfribidi
}

make_raqm() {
    local version major minor micro
    version=$(dpkg-parsechangelog --show-field Version)
    IFS=. read -r major minor micro <<<"${version%-*}"
    sed "s/@RAQM_VERSION_MAJOR@/$major/; s/@RAQM_VERSION_MINOR@/$minor/; s/@RAQM_VERSION_MICRO@/$micro/
        s/@RAQM_VERSION@/${version%-*}/" src/raqm-version.h.in >src/raqm-version.h
    ln -s "$PREFIX"/include/{freetype2,fribidi} .
    archive raqm '-Ifreetype2 -Ifribidi -DFRIBIDI_LIB_STATIC' src/raqm.c
    cp src/raqm*.h "$PREFIX/include"
    describe raqm -lraqm '' 'harfbuzz fribidi freetype2'
}

make_qrencode() {
    with_cmake -DWITH_TOOLS=OFF -DWITHOUT_PNG=ON -DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON
    describe libqrencode -lqrencode
}

make_sqlite3() {
    archive_sqlite ''
}

make_libsodium() {
    autoreconf --install
    with_autotools src --enable-minimal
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

make_libmicrohttpd() {
    with_autotools src --disable-{https,bauth,dauth,postprocessor,curl,examples,doc}
    describe libmicrohttpd '-lmicrohttpd -lws2_32'
}

make_wslay() {
    archive wslay '-Ilib/includes -DHAVE_WINSOCK2_H -DWSLAY_VERSION' lib/*.c
    mkdir -p "$PREFIX/include/wslay"
    sed "s/@PACKAGE_VERSION@/$(dpkg-parsechangelog --show-field Version)/" lib/includes/wslay/wslayver.h.in \
        >"$PREFIX/include/wslay/wslayver.h"
    cp lib/includes/wslay/wslay.h "$PREFIX/include/wslay"
    describe libwslay '-lwslay -lws2_32'
}

# Only what a WebSocket's handshake needs.
make_nettle() {
    archive nettle '' sha1.c sha1-compress.c write-be32.c base64-{encode,decode}.c
    mkdir -p "$PREFIX/include/nettle"
    cp sha1.h base64.h nettle-types.h "$PREFIX/include/nettle"
    describe nettle -lnettle
}

# Only the tests link it.
make_cmocka() {
    archive cmocka "-Iinclude $(echo -DHAVE_{MALLOC_H,INTTYPES_H,SIGNAL_H,IO_H}) -DCMOCKA_STATIC" src/cmocka.c
    cp include/cmocka.h "$PREFIX/include"
    describe cmocka -lcmocka -DCMOCKA_STATIC
}

build_libraries "${LIBRARIES[@]}"
