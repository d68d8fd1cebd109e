flaprace_tests(admin admin memory_broker store_fixture)
