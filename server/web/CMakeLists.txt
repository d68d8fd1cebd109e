flaprace_require(cjson libcjson)
flaprace_part(web http shards PkgConfig::cjson)

# Built without the game's font, the pages fall back on the visitor's own.
find_file(FLAPRACE_WEB_FONT Quicksand-Bold.ttf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/quicksand quicksand TTF)
find_file(FLAPRACE_WEB_FONT_LICENCE NAMES copyright OFL.txt PATHS /usr/share/doc/fonts-quicksand /usr/share/licenses/ttf-quicksand
          NO_DEFAULT_PATH)
if(FLAPRACE_WEB_FONT AND FLAPRACE_WEB_FONT_LICENCE)
    install(FILES "${FLAPRACE_WEB_FONT_LICENCE}" RENAME Quicksand-licence DESTINATION share/doc/flaprace-server COMPONENT server)
endif()
file(GLOB_RECURSE art CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/*.svg" "${PROJECT_SOURCE_DIR}/assets/*.css")
add_custom_command(OUTPUT assets.c
                   COMMAND "${CMAKE_COMMAND}" "-DASSETS=${PROJECT_SOURCE_DIR}/assets" "-DFONT=${FLAPRACE_WEB_FONT}"
                           -DOUTPUT=assets.c -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
                   DEPENDS embed.cmake ${art} VERBATIM)
target_sources(web PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/assets.c")
