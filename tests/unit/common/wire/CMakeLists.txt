add_library(wire_examples STATIC examples.c)
target_link_libraries(wire_examples PUBLIC wire)
flaprace_tests(wire wire_examples)
