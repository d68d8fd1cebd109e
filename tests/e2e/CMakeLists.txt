flaprace_tests(e2e x_desk play store_fixture gateway_fixture PkgConfig::sqlite3)
