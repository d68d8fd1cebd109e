flaprace_require(sqlite3 sqlite3>=3.37)
flaprace_part(store records PkgConfig::sqlite3 m)
