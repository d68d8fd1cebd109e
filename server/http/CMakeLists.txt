flaprace_require(microhttpd libmicrohttpd>=0.9.73)
flaprace_part(http connect PkgConfig::microhttpd)
