flaprace_require(sdl2 sdl2>=2.0.18)
flaprace_require(sdl2_image SDL2_image>=2.0.5)
if(NOT EMSCRIPTEN) # the browser has its own target "font"
    add_subdirectory(freetype)
endif()
flaprace_part(gfx font model os PkgConfig::sdl2 PkgConfig::sdl2_image PkgConfig::utf8proc m)

# The last place that the game looks for its art, so that it runs from the build tree.
target_compile_definitions(gfx PRIVATE FLAPRACE_SOURCE_ASSETS="${PROJECT_SOURCE_DIR}/assets")

# SDL.h would bring in every vector intrinsic, which is most of what the compiler and the linter would read.
target_compile_definitions(gfx PUBLIC SDL_DISABLE_IMMINTRIN_H)
