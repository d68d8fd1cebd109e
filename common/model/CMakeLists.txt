flaprace_require(sodium libsodium)
flaprace_part(model base sim PkgConfig::sodium)
