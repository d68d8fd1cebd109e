flaprace_require(raqm raqm>=0.7)
flaprace_part(font os PkgConfig::sdl2 PkgConfig::raqm PkgConfig::utf8proc m)
target_compile_definitions(font PRIVATE SDL_DISABLE_IMMINTRIN_H)
