flaprace_tests(e2e net wire PkgConfig::sqlite3)
