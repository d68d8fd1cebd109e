add_library(web_fixture STATIC browser.c site.c)
target_link_libraries(web_fixture PUBLIC web server store_fixture)
flaprace_tests(web web_fixture)
add_dependencies(web_fixture flaprace-server)
