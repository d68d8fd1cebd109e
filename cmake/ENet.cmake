# The target `enet`: ENet's core, over the platform layer of common/net/transport/enet_platform.c.
#
# The system's library serves if its calls reach a program's own definitions, as Debian's do. Ubuntu's is linked with
# -Bsymbolic-functions and a library of macOS always calls itself, so there the core is built from upstream's source.

pkg_check_modules(system_enet QUIET IMPORTED_TARGET GLOBAL libenet>=1.3.16)
if(system_enet_FOUND AND NOT CMAKE_CROSSCOMPILING)
    include(CheckCSourceRuns)
    set(CMAKE_REQUIRED_LIBRARIES PkgConfig::system_enet)
    check_c_source_runs([[
        #include <enet/enet.h>
        ENetSocket enet_socket_create(ENetSocketType type) { exit(0); }
        int main(void) { enet_host_create(NULL, 1, 1, 0, 0); return 1; }
    ]] FLAPRACE_SYSTEM_ENET)
    unset(CMAKE_REQUIRED_LIBRARIES)
else()
    # A cross build is given an archive of the core alone.
    set(FLAPRACE_SYSTEM_ENET ${system_enet_FOUND})
endif()

if(FLAPRACE_SYSTEM_ENET)
    add_library(enet ALIAS PkgConfig::system_enet)
    return()
endif()

include(FetchContent)
# Its headers' folder has no CMakeLists.txt, so upstream's own build, with its platform layer, is not added.
FetchContent_Declare(enet GIT_REPOSITORY https://github.com/lsalzman/enet.git
                          GIT_TAG 2662c0de09e36f2a2030ccc2c528a3e4c9e8138a # v1.3.18
                          SOURCE_SUBDIR include)
message(NOTICE "This system has no ENet that Flaprace can use, so it is built from source. "
               "Offline, give that source as -DFETCHCONTENT_SOURCE_DIR_ENET=FOLDER.")
FetchContent_MakeAvailable(enet)

set(core host.c list.c packet.c peer.c protocol.c)
list(TRANSFORM core PREPEND "${enet_SOURCE_DIR}/")
add_library(enet STATIC ${core})
target_include_directories(enet SYSTEM PUBLIC "${enet_SOURCE_DIR}/include")
target_compile_options(enet PRIVATE -w)
