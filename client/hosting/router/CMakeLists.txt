flaprace_require(miniupnpc miniupnpc)
flaprace_part(router hosting_api PkgConfig::miniupnpc)
