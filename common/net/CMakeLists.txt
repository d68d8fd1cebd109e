flaprace_require(enet libenet)
flaprace_require(sodium libsodium)
flaprace_part(net base)
target_link_libraries(net PRIVATE PkgConfig::enet PkgConfig::sodium)
