flaprace_require(sqlite3 sqlite3>=3.37)
flaprace_part(store_sqlite store_api PkgConfig::sqlite3)
