# shellcheck shell=bash
# The two builds for Windows: the real one, and one that only compiles, which needs no libraries built.

WINDOWS_LIBRARIES=${XDG_CACHE_HOME:-$HOME/.cache}/flaprace/windows
WINDOWS_ZIP=$ROOT/build/windows/flaprace-$(version)-windows.zip

# for_windows PREFIX COMMAND NAME [ARGUMENT...]: `build` or `configure`, with MinGW and only the libraries of PREFIX.
for_windows() {
    PKG_CONFIG_LIBDIR=$1/lib/pkgconfig PKG_CONFIG_PATH='' "$2" "$3" --toolchain "$ROOT/cmake/MinGW.cmake" \
        "-DCMAKE_PREFIX_PATH=$1" "${@:4}"
}

build_windows_zip() {
    build_page
    "$ROOT/scripts/windows/libraries.sh" "$WINDOWS_LIBRARIES"
    for_windows "$WINDOWS_LIBRARIES" build windows -- flaprace
    "$ROOT/scripts/windows/zip.sh" "$ROOT/build/windows/bin/flaprace.exe" "$WINDOWS_LIBRARIES" "$PAGE" "$WINDOWS_ZIP"
}

# borrow_headers PREFIX: this machine's headers of the libraries, without those of its C library that lie beside them.
borrow_headers() {
    local module header
    mkdir -p "$1/include/SDL2" "$1/lib/pkgconfig"
    for header in cmocka.h enet microhttpd.h miniupnpc nettle qrencode.h raqm.h raqm-version.h sodium sodium.h sqlite3.h \
        utf8proc.h wslay; do
        ln -sfn "/usr/include/$header" "$1/include/$header"
    done
    # The one header of SDL's that depends on the system. It also shuts out SDL_cpuinfo.h, which is slow to compile.
    [[ -f $1/include/SDL2/_real_SDL_config.h ]] ||
        printf '#define %s 1\n' HAVE_STDINT_H STDC_HEADERS SDL_cpuinfo_h_ >"$1/include/SDL2/_real_SDL_config.h"
    for module in cmocka libenet libmicrohttpd libqrencode libsodium libutf8proc miniupnpc nettle raqm sqlite3 sdl2 \
        SDL2_image SDL2_mixer; do
        printf '%s\n' "Name: $module" "Description: headers only" "Version: $(pkg-config --modversion "$module")" \
            "Cflags: -I\${pcfiledir}/../../include -I/usr/include/SDL2 -I/usr/include/freetype2" \
            >"$1/lib/pkgconfig/$module.pc"
    done
}

configure_windows_check() {
    borrow_headers "$ROOT/build/windows-check/borrowed"
    for_windows "$ROOT/build/windows-check/borrowed" configure windows-check -DCMAKE_BUILD_TYPE=Check \
        -DFLAPRACE_TESTS=ON -DFLAPRACE_WERROR=ON
}

# With no libraries there is no link, so this looks for what one would find: a function of common/base/os that the
# game calls and only posix/ defines.
check_windows() {
    local folder=$ROOT/build/windows-check name missing=()
    configure_windows_check
    cmake --build "$folder" --parallel "$CORES" --target app client/app/CMakeFiles/flaprace.dir/main.c.obj >&2
    while read -r name; do
        if grep -qE "^[[:alpha:]].*[ *]${name}\(" "$ROOT"/common/base/os/*.h; then
            missing+=("$name")
        fi
    done < <(find "$folder" -name 'lib*.a' -exec x86_64-w64-mingw32-nm --portability {} + |
        awk '$2 == "U" { used[$1] } $2 == "T" { made[$1] } END { for (name in used) if (!(name in made)) print name }')
    ((${#missing[@]} == 0)) || die "common/base/os/windows lacks: ${missing[*]}"
    say "The game's sources compile for Windows."
}
