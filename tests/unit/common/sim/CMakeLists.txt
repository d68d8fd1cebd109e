add_library(sim_search STATIC search.c)
target_link_libraries(sim_search PUBLIC sim test_support)

flaprace_tests(sim sim_search m)
