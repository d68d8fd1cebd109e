flaprace_require(miniupnpc miniupnpc)
flaprace_part(router os PkgConfig::miniupnpc)
