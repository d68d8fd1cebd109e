flaprace_require(nettle nettle)
flaprace_part(websocket crypto PkgConfig::nettle)
pkg_check_modules(wslay QUIET IMPORTED_TARGET GLOBAL libwslay)
if(wslay_FOUND)
    target_link_libraries(websocket PUBLIC PkgConfig::wslay)
else() # Debian's has no pkg-config file
    find_path(FLAPRACE_WSLAY_HEADERS wslay/wslay.h REQUIRED)
    target_link_libraries(websocket PUBLIC wslay)
endif()
# Nettle 4 took an argument away from its digest functions.
if(nettle_VERSION VERSION_LESS 4)
    target_compile_definitions(websocket PRIVATE FLAPRACE_NETTLE_3)
endif()
