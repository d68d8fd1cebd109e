flaprace_tests(e2e x_desk play store_fixture web_fixture PkgConfig::sqlite3)
