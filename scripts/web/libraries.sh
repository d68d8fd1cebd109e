#!/usr/bin/env bash
# libraries.sh PREFIX: builds the libraries of the browser's game there, from Debian's source packages. Emscripten's own
# ports would come from the internet unchecked.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
# shellcheck source=scripts/libraries.sh
source "$ROOT/scripts/libraries.sh"

PREFIX=$1 SYSTEM='the browser' COMPILER=(emcc -O2 -w) ARCHIVER=emar

# Pictures and input only: the page plays the sound. The software renderer is for a browser with no WebGL.
make_libsdl2() {
    archive SDL2 "-Os -Iinclude $(echo -DSDL_HAVE_{YUV,RLE,BLIT_{0,1,N_RGB565}}=0)" src/*.c \
        src/{atomic,audio,cpuinfo,events,file,haptic,hidapi,joystick,libm,render,sensor,stdlib,thread,timer,video}/*.c \
        src/{audio,joystick,video}/emscripten/*.c src/{audio,haptic,sensor,video}/dummy/*.c src/audio/disk/*.c \
        src/render/{opengles2,software}/*.c src/thread/generic/*.c src/timer/unix/*.c src/video/yuv2rgb/*.c \
        src/loadso/dlopen/*.c
    mkdir -p "$PREFIX/include/SDL2"
    cp include/*.h "$PREFIX/include/SDL2"
    describe sdl2 -lSDL2 "-I\${prefix}/include/SDL2"
}

make_sqlite3() {
    archive_sqlite "-Oz $(echo -DSQLITE_{THREADSAFE=0,DEFAULT_MEMSTATUS=0,OMIT_{DEPRECATED,JSON,SHARED_CACHE}})"
}

# Its own configure would take minutes to find that only the portable code applies.
make_libsodium() {
    local sources
    cd src/libsodium
    cp ../../builds/msvc/version.h include/sodium
    mapfile -t sources < <(find . -name '*.c' -printf '%P\n')
    archive sodium '-Iinclude/sodium -DCONFIGURED=1 -DNATIVE_LITTLE_ENDIAN' "${sources[@]}"
    cp -r include/sodium{,.h} "$PREFIX/include"
    cd ../..
    describe libsodium -lsodium
}

make_enet() {
    archive_enet -DHAS_SOCKLEN_T
    describe libenet -lenet
}

make_utf8proc() {
    archive utf8proc '' utf8proc.c
    cp utf8proc.h "$PREFIX/include"
    describe libutf8proc -lutf8proc
}

make_qrencode() {
    archive qrencode "-DSTATIC_IN_RELEASE=static $(echo -D{MAJOR,MINOR,MICRO}_VERSION=0) -DVERSION=\"\"" \
        {qrencode,qrinput,bitstream,qrspec,rsecc,split,mask,mqrspec,mmask}.c
    cp qrencode.h "$PREFIX/include"
    describe libqrencode -lqrencode
}

build_libraries {libsdl2,libsdl2-image,sqlite3,libsodium,utf8proc}/bookworm {enet,qrencode}/trixie
