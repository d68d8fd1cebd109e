# What every part of the project is built with, and the functions that declare a part.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Wvla -Wformat=2 -Wstrict-prototypes
                    -Wmissing-prototypes)
if(FLAPRACE_WERROR)
    add_compile_options(-Werror)
endif()
if(FLAPRACE_SANITIZE)
    add_compile_options(-fsanitize=${FLAPRACE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${FLAPRACE_SANITIZE})
    add_compile_definitions(FLAPRACE_SANITIZED)
endif()

# Our headers are named from the root, as in "common/sim/run.h", so an include shows which part it reaches into.
include_directories("${PROJECT_SOURCE_DIR}")

find_package(PkgConfig REQUIRED)

# Finds a library as the target PkgConfig::<name>.
macro(flaprace_require name module)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${module})
endmacro()

# Makes the current folder a static library of all its C files but main.c, linked to the remaining arguments.
function(flaprace_part name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()
