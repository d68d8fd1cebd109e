# shellcheck shell=bash
# The game for a browser: a flat folder of files that the server serves.

WEB_LIBRARIES=${XDG_CACHE_HOME:-$HOME/.cache}/flaprace/web
# shellcheck disable=SC2034 # for those who source this
PAGE=$ROOT/build/web/page

build_page() {
    # Debian's Emscripten finds its own modules there, whichever Node runs it.
    local -x NODE_PATH=/usr/share/nodejs PKG_CONFIG_LIBDIR=$WEB_LIBRARIES/lib/pkgconfig PKG_CONFIG_PATH=''
    "$ROOT/scripts/web/libraries.sh" "$WEB_LIBRARIES"
    build web --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DFLAPRACE_TESTS=OFF "-DCMAKE_FIND_ROOT_PATH=$WEB_LIBRARIES" \
        "-DFLAPRACE_LICENCES=$WEB_LIBRARIES/licences" -- page
}

# The linter, the type checker and the browser's driver, as package-lock.json pins them.
install_node_modules() {
    install_packages node
    [[ $ROOT/node_modules/.package-lock.json -nt $ROOT/package-lock.json ]] || (cd "$ROOT" && npm ci --ignore-scripts >&2)
}
