flaprace_require(miniupnpc miniupnpc)
flaprace_part(router base PkgConfig::miniupnpc)
