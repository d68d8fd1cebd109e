flaprace_require(miniupnpc miniupnpc)
flaprace_part(router base os PkgConfig::miniupnpc)
