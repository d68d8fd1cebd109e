# What makes flaprace.exe a Windows program: no console, an icon, a version and a manifest.

set(deploy "${PROJECT_SOURCE_DIR}/deploy/windows")
set(icon "${PROJECT_SOURCE_DIR}/assets/icon.svg")
set(resources "${PROJECT_BINARY_DIR}/resources")

foreach(size 16 24 32 48 64 256)
    list(APPEND drawing COMMAND rsvg-convert --width ${size} --output ${size}.png "${icon}")
    list(APPEND pictures ${size}.png)
endforeach()
configure_file("${deploy}/flaprace.rc.in" "${resources}/flaprace.rc" @ONLY)
add_custom_command(OUTPUT "${resources}/flaprace.o" ${drawing}
                   COMMAND icotool --create --output flaprace.ico ${pictures}
                   COMMAND "${CMAKE_RC_COMPILER}" --include-dir "${deploy}" flaprace.rc flaprace.o
                   DEPENDS "${icon}" "${resources}/flaprace.rc" "${deploy}/flaprace.manifest"
                   WORKING_DIRECTORY "${resources}" VERBATIM)
add_custom_target(resources DEPENDS "${resources}/flaprace.o")

add_dependencies(flaprace resources)
target_link_options(flaprace PRIVATE "${resources}/flaprace.o")
set_target_properties(flaprace PROPERTIES WIN32_EXECUTABLE ON LINK_DEPENDS "${resources}/flaprace.o")
