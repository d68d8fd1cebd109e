flaprace_require(sodium libsodium)
flaprace_part(crypto model transport PkgConfig::sodium)
