# The game as WebAssembly, and the target `page`: all that a browser fetches, in the build's folder of that name.
add_library(font STATIC font.c)
target_link_libraries(font PUBLIC PkgConfig::sdl2)
add_executable(flaprace main.c overrides.c page.c speaker.c websocket.c)
target_link_libraries(flaprace PRIVATE game)

# The art is inside the program, where the desktop's game finds it beside itself.
file(GLOB_RECURSE art CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/*")
set_target_properties(flaprace PROPERTIES LINK_DEPENDS "${art}")
target_link_options(flaprace PRIVATE --no-entry "--embed-file=${PROJECT_SOURCE_DIR}/assets@/assets" -lidbfs.js
                    -sENVIRONMENT=web,worker -sMODULARIZE -sEXPORT_ES6 -sEXPORT_NAME=createProgram -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_RUNTIME_METHODS=FS,ccall -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sTOTAL_STACK=8MB)

find_file(FLAPRACE_WEB_FONT Quicksand-Bold.ttf PATHS /usr/share/fonts/truetype/quicksand NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(GLOB page_sources CONFIGURE_DEPENDS page/*)
set(page "${PROJECT_BINARY_DIR}/page")
add_custom_command(OUTPUT "${page}/index.html"
                   COMMAND "${PROJECT_SOURCE_DIR}/scripts/web/pack.sh" "${PROJECT_BINARY_DIR}/bin" "${FLAPRACE_WEB_FONT}"
                           "${FLAPRACE_LICENCES}" "${page}"
                   DEPENDS flaprace ${page_sources} "${PROJECT_SOURCE_DIR}/scripts/web/pack.sh" VERBATIM)
add_custom_target(page DEPENDS "${page}/index.html")
