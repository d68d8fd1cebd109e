flaprace_require(sdl2 sdl2>=2.0.18)
flaprace_require(sdl2_image SDL2_image>=2.0.5)
flaprace_require(sdl2_ttf SDL2_ttf>=2.0.18)
flaprace_require(sdl2_mixer SDL2_mixer>=2.0.4)
flaprace_part(view sim base PkgConfig::sdl2 PkgConfig::sdl2_image PkgConfig::sdl2_ttf PkgConfig::sdl2_mixer
              PkgConfig::utf8proc m)

# The last place that the game looks for its art, so that it runs from the build tree.
target_compile_definitions(view PRIVATE FLAPRACE_SOURCE_ASSETS="${PROJECT_SOURCE_DIR}/assets")

# SDL.h would bring in every vector intrinsic, which is most of what the compiler and the linter would read.
target_compile_definitions(view PUBLIC SDL_DISABLE_IMMINTRIN_H)

# As an object of each program, since nothing of ours calls it. SDL's package of headers brings PulseAudio's.
pkg_check_modules(pulse QUIET libpulse)
if(pulse_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(pulseaudio OBJECT pulseaudio/default_devices.c)
    target_compile_definitions(pulseaudio PRIVATE _GNU_SOURCE)
    target_link_libraries(view INTERFACE $<TARGET_OBJECTS:pulseaudio> ${CMAKE_DL_LIBS})
endif()
