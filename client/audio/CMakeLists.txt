flaprace_part(audio announcer os m)
if(EMSCRIPTEN)
    return()
endif()

flaprace_require(sdl2_mixer SDL2_mixer>=2.0.4)
target_sources(audio PRIVATE sdl/speaker.c)
target_link_libraries(audio PUBLIC PkgConfig::sdl2_mixer)

# As an object of each program, since nothing of ours calls it. SDL's package of headers brings PulseAudio's.
pkg_check_modules(pulse QUIET libpulse)
if(pulse_FOUND AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(pulseaudio OBJECT pulseaudio/default_devices.c)
    target_compile_definitions(pulseaudio PRIVATE _GNU_SOURCE)
    target_link_libraries(audio INTERFACE $<TARGET_OBJECTS:pulseaudio> ${CMAKE_DL_LIBS})
endif()
