flaprace_require(enet libenet)
# A library of macOS always calls its own functions, so enet_platform.c can take their place only in a static link.
if(APPLE)
    find_library(enet_archive libenet.a HINTS ${enet_LIBRARY_DIRS} REQUIRED)
    set_property(TARGET PkgConfig::enet PROPERTY INTERFACE_LINK_LIBRARIES "${enet_archive}")
endif()
flaprace_require(sodium libsodium)
flaprace_part(net base)
target_link_libraries(net PRIVATE PkgConfig::enet PkgConfig::sodium)
