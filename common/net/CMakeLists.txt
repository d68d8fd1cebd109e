include("${PROJECT_SOURCE_DIR}/cmake/ENet.cmake")
flaprace_require(sodium libsodium)
flaprace_part(net base)
target_link_libraries(net PRIVATE enet PkgConfig::sodium)
