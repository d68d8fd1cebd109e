add_library(gateway_fixture STATIC fixture.c)
target_link_libraries(gateway_fixture PUBLIC gateway play web_fixture)
flaprace_tests(gateway gateway_fixture)
